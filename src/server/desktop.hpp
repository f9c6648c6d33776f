// What a command that serves pages needs from the desktop and the terminal.
#pragma once

#include <string>

namespace pliant {

// Hands an address to the user's browser, without waiting. False if there is no program to ask.
bool open_in_browser(const std::string& address);

// From now on, Ctrl-C or a request to terminate only ends wait_for_interrupt(). A second one ends
// the process as usual.
void catch_interrupt();
void wait_for_interrupt();

}  // namespace pliant
