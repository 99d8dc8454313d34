// expect: 0x423 0x4d 0x3 0x1 0x1 0x1
// Names that the targets keep for themselves, or that goshade would give to something else.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint w[]; };
struct Light { uint array; uint level[2]; };
struct Holder { Light Light; Light other; uint Padded; uint sampler_; };
uint input_, main0, Input, Output, kernel, T, comp_main, buffer_sizes, SPEC_CONSTANT_0, Texture, _Foo, quad_x, lerp;
uint[2] pair(uint x) { return uint[](x, x + 1u); }
uint[2][2] quad(uint x) { return uint[][](pair(x), pair(x + 2u)); }
void main() { uint z = w[63];
  Holder h = Holder(Light(z + 1u, pair(z + 2u)), Light(3u, quad(z)[1]), 4u, 5u);
  input_ = main0 = Input = Output = kernel = T = comp_main = buffer_sizes = SPEC_CONSTANT_0 = Texture = _Foo = quad_x = lerp = z + 1u;
  w[0] = h.Light.level[1] + h.other.level[z] * 16u + h.Padded * 256u;
  w[1] = input_ + main0 + Input + Output + kernel + T + comp_main + buffer_sizes + SPEC_CONSTANT_0 + Texture + _Foo + quad_x + lerp + uint(w.length());
  Holder g = z == 0u ? h : Holder(h.other, h.Light, 0u, 0u); w[2] = g.other.array;
  w[3] = uint(quad(z) == quad(0u)); bool bs[2] = bool[](z == 0u, z == 1u); w[4] = uint(bs[z]);
  w[5] = w[63] / 1u + uint(mix(bvec2(true, false), bvec2(false), bvec2(z == 1u)).x);
}
