@echo off
rem Starts the studio, and opens it in your browser.
if not exist "%~dp0stream\windows-x64\pliant-relay.exe" goto packed
"%~dp0stream\windows-x64\pliant-relay.exe" %*
if errorlevel 1 pause
exit /b

:packed
echo Unpack the whole zip first: right-click it and choose Extract All.
pause
exit /b 1
