#!/bin/sh
exec zig c++ "$@"
