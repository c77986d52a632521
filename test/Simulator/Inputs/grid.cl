// Each thread stores its place in the grid, by way of shared memory that is an
// argument.

kernel void grid(global uint *Out, local uint *Places, uint Added) {
  uint Place = 0, Thread = 0, Group = 0, Threads = 1;
  for (int Axis = 2; Axis >= 0; --Axis) {
    Place = Place << 8 | get_group_id(Axis) << 4 | get_local_id(Axis);
    Thread = Thread * get_local_size(Axis) + get_local_id(Axis);
    Group = Group * get_num_groups(Axis) + get_group_id(Axis);
    Threads *= get_local_size(Axis);
  }
  Places[Thread] = Place + Added;
  barrier(CLK_LOCAL_MEM_FENCE);
  Out[Group * Threads + Threads - 1 - Thread] = Places[Threads - 1 - Thread];
}
