/* Preloaded into a process, this appends the name of each file that it syncs to the file NOTED_SYNCS. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int note(int file) {
    char link[64], name[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    int notes = open(getenv("NOTED_SYNCS"), O_WRONLY | O_APPEND);
    if (readlink(link, name, sizeof name - 1) > 0) dprintf(notes, "%s\n", name);
    close(notes);
    return file;
}

int fsync(int file) { return syscall(SYS_fsync, note(file)); }
int fdatasync(int file) { return syscall(SYS_fdatasync, note(file)); }
