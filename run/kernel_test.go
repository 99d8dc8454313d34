package run_test

// This file is compiled both natively and as a shader.

import "github.com/goshade/goshade/gpu"

type mote struct{ Pos, vel float32 }

type Tuning struct {
	Gain  float32 `gpu:"push"`
	Steps int32   `gpu:"spec=3,default=1"`
}

type mixIO struct {
	Tuning
	Motes  []mote           `gpu:"binding=0"`
	Total  *uint32          `gpu:"set=1,binding=0"`
	tint   gpu.Vec4         `gpu:"uniform,binding=1"`
	Ramps  [2]gpu.Sampler2D `gpu:"binding=2"`
	Canvas gpu.Image2D      `gpu:"binding=3,format=r32f"`
	Hits   gpu.UImage2D     `gpu:"binding=4,format=r32ui"`
	Bias   float32          `gpu:"push"`
}

//gpu:compute size=2
func mix(c gpu.Compute, io *mixIO) {
	m, p := &io.Motes[c.Global.X], gpu.IV2(int32(c.Global.X), 0)
	m.Pos += m.vel*io.Gain*float32(io.Steps) + io.Bias
	io.Canvas.Store(p, gpu.Vec4{X: io.Canvas.Load(p).X + io.tint.Y*io.Ramps[1].SampleLevel(gpu.V2(1.25, 0.5), float32(p.X)).X})
	io.Hits.AtomicAdd(gpu.IVec2{}, 1)
	gpu.AtomicAdd(io.Total, 5)
}
