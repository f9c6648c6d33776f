// The terminal that a program runs in, and the user's browser.
#pragma once

#include <string>

namespace pliant {

// From now on, bytes that are printed arrive unchanged, and a console shows them as UTF-8.
void prepare_console();

// One that obeys escape sequences.
bool stderr_is_terminal();

// Waits for Enter if the window would close with this program, as after a double click on Windows.
void hold_own_window();

// From now on, Ctrl-C, closing the terminal or a request to terminate only ends
// wait_for_interrupt(). A second one ends the process as usual.
void catch_interrupt();
void wait_for_interrupt();

// Has the effect of a first Ctrl-C, from any thread.
void interrupt();

// Hands an address to the user's browser, without waiting. False if there is no program to ask.
bool open_in_browser(const std::string& address);

}  // namespace pliant
