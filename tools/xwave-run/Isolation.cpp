//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Isolation.h"
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace xwave;

static void check(bool Succeeded, const std::string &What) {
  if (!Succeeded)
    fail("cannot " + What + ": " + std::strerror(errno));
}

[[noreturn]] static void runChild(void (*Run)(Launch &), Launch &Request,
                                  uint8_t *Results) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Run(Request);
  uint8_t *Next = Results;
  for (const Bytes *Buffer : Request.buffers())
    Next = std::copy_n(Buffer->begin(), Buffer->size(), Next);
  *Next = true;
  std::fflush(stdout);
  std::_Exit(EXIT_SUCCESS);
}

/// Returns the status of \p Child. Its end is a signal in \p Ended.
static int awaitChild(pid_t Child, const sigset_t &Ended, unsigned Seconds) {
  timespec Limit = {Seconds, 0};
  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    if (sigtimedwait(&Ended, nullptr, &Limit) >= 0 || errno != EAGAIN)
      continue;
    kill(Child, SIGKILL);
    waitpid(Child, &Status, 0);
    fail("the driver did not finish within the time limit of " +
         std::to_string(Seconds) + " s");
  }
  return Status;
}

void xwave::runInChild(void (*Run)(Launch &), Launch &Request) {
  // The buffers, and then a byte that says that they are there: a driver may
  // exit with any status.
  size_t Size = 0;
  for (const Bytes *Buffer : Request.buffers())
    Size += Buffer->size();
  void *Shared = mmap(nullptr, Size + 1, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    failForMemory();
  auto *Results = static_cast<uint8_t *>(Shared);

  sigset_t Ended;
  sigemptyset(&Ended);
  sigaddset(&Ended, SIGCHLD);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &Ended, nullptr);
  pid_t Child = fork();
  check(Child >= 0, "start a process");
  if (Child == 0) {
    sigprocmask(SIG_UNBLOCK, &Ended, nullptr);
    runChild(Run, Request, Results);
  }

  int Status = awaitChild(Child, Ended, Request.TimeLimit);
  if (!Results[Size]) {
    if (WIFSIGNALED(Status))
      fail(std::string("the driver or the kernel crashed: ") +
           strsignal(WTERMSIG(Status)));
    if (WEXITSTATUS(Status) != EXIT_FAILURE)
      fail("the driver exited with status " +
           std::to_string(WEXITSTATUS(Status)));
    std::exit(EXIT_FAILURE); // The child has said why.
  }
  for (Bytes *Buffer : Request.buffers()) {
    std::copy_n(Results, Buffer->size(), Buffer->begin());
    Results += Buffer->size();
  }
}
