// Ordinary kernels with no wave operation and no atomic: uniform and divergent
// loops, local memory, barriers, calls, vectors and 64-bit arithmetic.

#if defined(__AMDGCN__)
#define THREAD __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define BARRIER __builtin_amdgcn_s_barrier()
#elif defined(__NVPTX__)
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define GROUP __nvvm_read_ptx_sreg_ctaid_x()
#define BARRIER __syncthreads()
#else
unsigned long __attribute__((overloadable, const)) get_local_id(unsigned);
unsigned long __attribute__((overloadable, const)) get_group_id(unsigned);
void __attribute__((overloadable, convergent)) barrier(unsigned);
#define THREAD ((unsigned)get_local_id(0))
#define GROUP ((unsigned)get_group_id(0))
#define BARRIER barrier(1)
#endif

enum { Threads = 64, Tile = 8 };
typedef float float4 __attribute__((ext_vector_type(4)));

kernel void scale(global float4 *x, global const float4 *y, float a, int n) {
  for (int i = GROUP * Threads + THREAD; i < n; i += 1024)
    x[i] = a * x[i] + y[i];
}

kernel void multiply(global float *c, global const float *a,
                     global const float *b, int n) {
  local float left[Tile][Tile], right[Tile][Tile];
  int x = THREAD % Tile, y = THREAD / Tile;
  int row = GROUP / (n / Tile) * Tile + y;
  int column = GROUP % (n / Tile) * Tile + x;
  float sum = 0;
  for (int first = 0; first < n; first += Tile) {
    left[y][x] = a[row * n + first + x];
    right[y][x] = b[(first + y) * n + column];
    BARRIER;
    for (int k = 0; k < Tile; ++k)
      sum += left[y][k] * right[k][x];
    BARRIER;
  }
  c[row * n + column] = sum;
}

kernel void escape(global int *trips, float step, int limit) {
  float re = THREAD * step - 2, im = GROUP * step - 1, x = 0, y = 0;
  int trip = 0;
  for (; trip < limit && x * x + y * y < 4; ++trip) {
    float next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
  }
  trips[GROUP * Threads + THREAD] = trip;
}

kernel void sort(global unsigned *keys) {
  local unsigned shared[Threads];
  unsigned own = THREAD;
  shared[own] = keys[GROUP * Threads + own];
  for (unsigned run = 2; run <= Threads; run *= 2)
    for (unsigned distance = run / 2; distance; distance /= 2) {
      BARRIER;
      unsigned other = own ^ distance;
      if (other > own && (shared[own] > shared[other]) == !(own & run)) {
        unsigned kept = shared[own];
        shared[own] = shared[other];
        shared[other] = kept;
      }
    }
  BARRIER;
  keys[GROUP * Threads + own] = shared[own];
}

static unsigned long mix(unsigned long x) {
  x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
  return x ^ x >> 29;
}

static int find(global const unsigned long *table, int size,
                unsigned long key) {
  for (int probe = 0; probe < size; ++probe) {
    int slot = (mix(key) + probe) & (size - 1);
    if (table[slot] == key)
      return slot;
    if (!table[slot])
      break;
  }
  return -1;
}

kernel void look_up(global double *out, global const unsigned long *table,
                    global const unsigned long *keys, int size) {
  int own = GROUP * Threads + THREAD, slot = find(table, size, keys[own]);
  if (slot >= 0)
    out[own] = 1.0 / (slot + 1);
}
