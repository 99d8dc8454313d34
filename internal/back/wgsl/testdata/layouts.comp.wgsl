struct Params {
    @size(16) padding: u32,
    weights: array<Padded, 3>,
    turn: array<Padded_1, 2>,
    spots: array<Spot, 2>,
    view: mat3x4f,
}

struct Totals {
    least: atomic<i32>,
    counts: array<u32>,
}

struct Padded {
    @size(16) value: f32,
}

struct Padded_1 {
    @size(16) value: vec2f,
}

struct Spot {
    @size(16) at: vec2f,
}

@id(0) override value: u32 = 1u;
@id(1) override STEP: i32 = 3;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> totals: Totals;

var<workgroup> seen: atomic<u32>;

fn float_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

fn smod(x: i32, y: i32) -> i32 {
    let _1 = x % y;
    return select(_1, _1 + y, (_1 < 0) != (y < 0) && _1 != 0);
}

@compute @workgroup_size(value, 2)
fn main(@builtin(local_invocation_index) local_invocation_index: u32) {
    let _1 = i32(local_invocation_index);
    let _2 = STEP;
    let _3 = mat2x2f(params.turn[0].value, params.turn[1].value) * params.spots[smod(_1, 2)].at * params.weights[_1 / _2].value + vec3f(params.view[0][_1], params.view[1][_1], params.view[2][_1]).xy;
    atomicStore(&seen, 0u);
    storageBarrier();
    workgroupBarrier();
    switch _1 {
    case 0, 1 {
        if _1 == 0 {
            atomicMin(&totals.least, i32(_3.x));
        }
        let _4 = arrayLength(&totals.counts);
        var _5: u32;
        loop {
            let _6 = atomicCompareExchangeWeak(&seen, 0u, _4);
            _5 = _6.old_value;
            if _6.exchanged || _5 != 0u { break; }
        }
        totals.counts[_1] = _5;
    }
    default {
        if !(_3.y == float_from_bits(0x7f800000u)) {
            atomicStore(&totals.least, -2147483648);
        }
    }
    }
}
