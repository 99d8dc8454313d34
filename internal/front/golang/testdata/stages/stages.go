// Package stages holds shaders that exercise resources, shared memory and the graphics stages.
package stages

import "github.com/goshade/goshade/gpu"

// Body has padding, nested layouts, and an array that is too large to copy without a loop.
type Body struct {
	Mass float32
	_    [12]byte
	Turn gpu.Mat4
	Path [40]gpu.Vec2
	Tag  uint8
	Wide int64
}

// Packed needs the scalar layout.
type Packed struct {
	A     float32
	Basis gpu.Mat3
}

// Settings is shared by embedding.
type Settings struct {
	Scale float32  `gpu:"push"`
	Shift gpu.Vec2 `gpu:"push"`
	Times int      `gpu:"spec=3,default=Twice"`
	Flip  bool     `gpu:"spec=4,default=true"`
}

// Twice is a default.
const Twice = 2

// Buffers has every kind.
type Buffers struct {
	Settings
	Bodies []Body    `gpu:"set=1,binding=0"`
	Packed []Packed  `gpu:"binding=1,scalar,readonly"`
	Total  *gpu.Vec3 `gpu:"binding=2"`
	Counts [2]uint32 `gpu:"binding=3"`
	Fixed  *Packed   `gpu:"uniform,binding=4,scalar"`
}

func (s Settings) apply(v gpu.Vec2) gpu.Vec2 {
	for range s.Times {
		v = v.Scale(s.Scale).Add(s.Shift)
	}
	if s.Flip {
		return v.YX()
	}
	return v
}

//gpu:compute size=1
func Layouts(c gpu.Compute, io *Buffers) {
	body := io.Bodies[0]
	body.Path[39] = io.apply(body.Path[1])
	body.Turn[3].Y, body.Tag, body.Wide = body.Mass, body.Tag+200, body.Wide<<33
	if io.Bodies[1] = body; io.Bodies[1] != io.Bodies[0] {
		io.Counts[1] = uint32(len(io.Packed))
	}
	*io.Total = io.Packed[1].Basis.Mul(io.Fixed.Basis).MulVec(*io.Total)
}

// Words is a plain buffer.
type Words struct {
	Out []uint32 `gpu:"binding=0"`
}

// Scratch is shared memory of every shape.
type Scratch struct {
	Count uint32
	Seen  [19]bool
	Rows  [2][30]int
}

//gpu:compute size=4,2
func Shared(c gpu.Compute, io *Words, s *Scratch) {
	gpu.AtomicAdd(&s.Count, c.LocalIndex)
	s.Seen[2*c.LocalIndex] = true
	s.Rows[c.Local.Y][c.Local.X*7]++
	c.Barrier()
	sum := s.Count
	for i, seen := range &s.Seen {
		if seen {
			sum += uint32(i) << 8
		}
	}
	for _, n := range s.Rows[c.Local.Y][:] {
		sum += uint32(n) << 16
	}
	io.Out[c.Group.X*8+c.LocalIndex] = sum
}

// Pictures has every kind of texture and image.
type Pictures struct {
	Out    []gpu.Vec4          `gpu:"binding=0"`
	Flat   [2]gpu.Sampler2D    `gpu:"binding=1"`
	Layers gpu.Sampler2DArray  `gpu:"binding=2"`
	Volume gpu.Sampler3D       `gpu:"binding=3"`
	Cube   gpu.SamplerCube     `gpu:"binding=4"`
	Shadow gpu.Sampler2DShadow `gpu:"binding=5"`
	Canvas gpu.Image2D         `gpu:"binding=6,format=rgba32f"`
	Voxels gpu.Image3D         `gpu:"binding=7,format=rgba32f,readonly"`
	Tally  gpu.UImage2D        `gpu:"binding=8,format=r32ui"`
}

func corner(s gpu.Sampler2D) gpu.Vec4 { return s.Fetch(s.Size(0).Sub(gpu.IV2(1, 1)), 0) }

//gpu:compute size=1
func Sampling(c gpu.Compute, io *Pictures) {
	uv, one := gpu.V2(0.375, 0.875), gpu.IV2(1, 1)
	io.Canvas.Store(one, io.Voxels.Load(io.Voxels.Size().Sub(one.Extend(1))))
	io.Tally.Store(one, gpu.UVec4{X: 5})
	for i, v := range [...]gpu.Vec4{
		io.Flat[0].Sample(uv), io.Flat[c.Groups.X].SampleLevel(uv, 0), io.Flat[1].SampleGrad(uv, uv, uv), corner(io.Flat[1]),
		io.Layers.Sample(uv.Extend(1)), io.Volume.Sample(uv.Extend(0.5)), {X: io.Shadow.Compare(uv.Extend(0.6))},
		io.Cube.Sample(gpu.V3(1, 0.2, 0.4)), io.Cube.Sample(gpu.V3(0.2, -1, 0.4)), io.Cube.SampleLevel(gpu.V3(0.4, 0.2, -1), 0),
		io.Canvas.Load(one), gpu.UV4(io.Tally.AtomicAdd(one, 2), io.Tally.AtomicMin(one, 6), io.Tally.AtomicMax(one, 9), io.Tally.Load(one).X).Float(),
	} {
		io.Out[i] = v
	}
}
