// Reverses each run of numbers that a workgroup holds.
override size = 4u;

@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
var<workgroup> tile: array<u32, size>;

@compute @workgroup_size(size)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
    tile[i] = numbers[id.x];
    workgroupBarrier();
    numbers[id.x] = tile[size - 1 - i];
}
