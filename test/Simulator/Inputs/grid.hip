// Each thread stores its place in the grid, by way of shared memory that the
// launch sizes, and scaled by arguments of each kind.

#include <gpuintrin.h>

struct Offsets {
  short Small;
  long Large;
};

extern __attribute__((shared)) unsigned Places[];

extern "C" __attribute__((global)) void grid(signed char Sign, double *Out,
                                             float Scale, int *Absent,
                                             Offsets Added, double Bias) {
  unsigned Place = 0, Thread = 0, Group = 0, Threads = 1;
  for (int Axis = 2; Axis >= 0; --Axis) {
    Place = Place << 8 | __gpu_block_id(Axis) << 4 | __gpu_thread_id(Axis);
    Thread = Thread * __gpu_num_threads(Axis) + __gpu_thread_id(Axis);
    Group = Group * __gpu_num_blocks(Axis) + __gpu_block_id(Axis);
    Threads *= __gpu_num_threads(Axis);
  }
  Places[Thread] = Place;
  __gpu_sync_threads();
  if (!Absent)
    Out[Group * Threads + Threads - 1 - Thread] =
        Sign * double(Scale) * Places[Threads - 1 - Thread] + Added.Small +
        Added.Large + Bias;
}
