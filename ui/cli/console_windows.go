package cli

// A program with a window starts with no console, so it joins that of the terminal that
// started it, if any. That must come before Go's runtime starts, since joining drops the
// runtime's handler for Ctrl+C, and package os looks at its streams only once.

/*
#include <windows.h>

__attribute__((constructor)) static void join_console(void) { AttachConsole(ATTACH_PARENT_PROCESS); }
*/
import "C"
