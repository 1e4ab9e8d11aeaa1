package audio

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void handler(const char *, int, const char *, int, const char *, ...);

static void ignore(const char *file, int line, const char *function, int code, const char *format, ...) {}

static void quietALSA(void) {
	void *library = dlopen("libasound.so.2", RTLD_LAZY);
	int (*setHandler)(handler *) = library ? dlsym(library, "snd_lib_error_set_handler") : 0;
	if (setHandler) {
		setHandler(ignore);
	}
}
*/
import "C"

// quietALSA keeps it from printing some twenty lines for each sentence on a machine with
// no sound card. The audio library has no setting for that.
func quietALSA() { C.quietALSA() }
