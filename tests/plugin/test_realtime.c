// run() never allocates, locks or makes a system call.
//
// This program's own allocator and lock functions take the place of libc's, in the plugin too. The
// work is done in a child process, for which the kernel traps every system call but the exit.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <lv2/atom/util.h>

#include "core/params/presets.h"
#include "core/params/variants.h"
#include "tests/plugin/host.h"

enum { SKIPPED = 77 };

// Shared with the child.
static struct {
  const char *offence;
  int system_call;
  unsigned messages, controllers, sounding_blocks;
} * report;

static bool forbidden;

static _Noreturn void leave(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

static void offend(const char *name) {
  if (!forbidden) return;
  report->offence = name;
  leave(EXIT_SUCCESS);
}

// Each stand-in has a name of its own in C, and libc's name for the linker.
#define STAND_IN(type, name, parameters, arguments)                                                \
  __attribute__((visibility("default"))) type watched_##name parameters __asm__(#name);            \
  type watched_##name parameters {                                                                 \
    offend(#name);                                                                                 \
    static union {                                                                                 \
      void *address;                                                                               \
      type(*call) parameters;                                                                      \
    } real;                                                                                        \
    if (!real.address) real.address = dlsym(RTLD_NEXT, #name);                                     \
    return real.call arguments;                                                                    \
  }

STAND_IN(void *, malloc, (size_t size), (size))
STAND_IN(void *, calloc, (size_t count, size_t size), (count, size))
STAND_IN(void *, realloc, (void *block, size_t size), (block, size))
STAND_IN(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
STAND_IN(int, posix_memalign, (void **block, size_t align, size_t size), (block, align, size))
STAND_IN(void, free, (void *block), (block))
STAND_IN(int, pthread_mutex_lock, (pthread_mutex_t * mutex), (mutex))
STAND_IN(int, pthread_mutex_trylock, (pthread_mutex_t * mutex), (mutex))
STAND_IN(int, pthread_rwlock_rdlock, (pthread_rwlock_t * lock), (lock))
STAND_IN(int, pthread_rwlock_wrlock, (pthread_rwlock_t * lock), (lock))
STAND_IN(int, pthread_spin_lock, (pthread_spinlock_t * lock), (lock))
STAND_IN(int, pthread_once, (pthread_once_t * once, void (*routine)(void)), (once, routine))
STAND_IN(int, sem_wait, (sem_t * semaphore), (semaphore))

static void on_system_call(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)context;
  report->system_call = info->si_syscall;
  offend("a system call");
}

static bool forbid_system_calls(void) {
  struct sock_filter only_exit[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)};
  const struct sock_fprog filter = {sizeof only_exit / sizeof *only_exit, only_exit};
  const struct sigaction action = {.sa_sigaction = on_system_call, .sa_flags = SA_SIGINFO};
  return sigaction(SIGSYS, &action, NULL) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

// The first forbidden thing that `work` does, or "nothing".
static const char *offence_of(void (*work)(Host *), Host *host) {
  memset(report, 0, sizeof *report);
  const pid_t child = fork();
  if (child == 0) {
    if (!forbid_system_calls()) leave(SKIPPED);
    forbidden = true;
    work(host);
    offend("nothing");
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  if (WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED) {
    puts("this kernel cannot trap system calls");
    exit(SKIPPED);
  }
  assert_int_equal(status, 0);
  if (report->system_call) print_message("system call %d\n", report->system_call);
  return report->offence;
}

// From inside libc, as a call from the plugin would come from outside this program.
static void allocate(Host *host) { host->port[0].symbol = strdup(host->port[0].symbol); }

static void lock(Host *host) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  host->port_count = (uint32_t)pthread_mutex_lock(&mutex);
}

static void call_the_kernel(Host *host) { host->port_count = (uint32_t)getppid(); }

static void the_traps_work(void **state) {
  (void)state;
  Host *host = host_open(SWIPPLE_STEREO_URI, HOST_RATE);
  assert_string_equal(offence_of(allocate, host), "malloc");
  assert_string_equal(offence_of(lock, host), "pthread_mutex_lock");
  assert_string_equal(offence_of(call_the_kernel, host), "a system call");
  host_close(host);
}

static void queue_events(Host *host, size_t round) {
  host_add_object(host, 0, SWIPPLE_WATCH_URI, NULL);
  host_add_transport(host, 1, (double)(round % 2), 100);
  for (uint8_t note = 24; note < 120; note += 5) host_add_midi(host, note, 0x90, note, 100);
  const Tuning tuning = tuning_standard();
  static const uint8_t RETUNE[] = {0xF0, 0x7F, 0x7F, 8, 2, 0, 1, 64, 64, 32, 0, 0xF7};
  host_add_message(host, 150, SWIPPLE_TUNING_URI,
                   (HostValue[]){{SWIPPLE_SCALE_URI, LV2_ATOM__String, "x\n1\n2/1", 8},
                                 {SWIPPLE_PITCHES_URI, LV2_ATOM__Chunk, &tuning, sizeof tuning},
                                 {0}});
  host_add_event(host, 160, host->midi_type, RETUNE, sizeof RETUNE);
  host_add_midi(host, 200, 0xE0, 0, (uint8_t)(round % 128));
  host_add_midi(host, 210, 0xB0, 1, 90);
  host_add_midi(host, 220, 0xB0, round % 3 ? 64 : 123, 0);
}

static void play_every_preset(Host *host) {
  enum { BLOCK = 256, BLOCKS = 16 };
  const VariantId variant = variant_find(lilv_instance_get_uri(host->instance));
  const Preset *presets = variant_is_effect(variant) ? fx_presets : factory_presets;
  const size_t count = variant_is_effect(variant) ? fx_preset_count : factory_preset_count;
  host_fill_audio_inputs(host);
  host_set(host, "setup_cc_out", 1);
  for (size_t round = 0; round < count + 3; round++) {
    const Patch *patch = &presets[round % count].patch;
    for (ParamId id = 0; id < PARAM_COUNT; id++)
      if (param_is_sound(id) && variant_has(variant, id))
        host_set(host, param_table[id].symbol, patch->value[id]);
    host_set(host, "setup_thru", (float)(round % 3));
    if (round % 4 == 0) host_set(host, "arp", ARP_SWAY);
    host_set(host, "trigger", (float)(round % 2));
    host_set(host, "enabled", round % 7 != 6);
    host_connect_all(host); // connect_port belongs to the audio thread too
    queue_events(host, round);
    for (int block = 0; block < BLOCKS; block++) {
      host_run(host, BLOCK);
      report->sounding_blocks += host_left_output(host)[0] != 0;
      LV2_ATOM_SEQUENCE_FOREACH(host->output, event) {
        report->controllers += event->body.type == host->midi_type;
        report->messages += event->body.type == host->object_type;
      }
    }
  }
}

static void run_never_allocates_locks_or_calls_the_kernel(void **state) {
  Host *host = host_open(*state, HOST_RATE);
  queue_events(host, 0); // the test host allocates when it first meets a URI
  assert_string_equal(offence_of(play_every_preset, host), "nothing");
  assert_true(report->sounding_blocks > 0 && report->controllers > 0 && report->messages > 0);
  host_close(host);
}

int main(void) {
  report = mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (report == MAP_FAILED) return EXIT_FAILURE;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_traps_work),
      FOR_ALL_PLUGINS(run_never_allocates_locks_or_calls_the_kernel)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
