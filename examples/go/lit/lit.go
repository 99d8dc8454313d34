// Package lit draws a textured mesh under one distant light.
package lit

import "github.com/goshade/goshade/gpu"

// Transforms places the mesh.
type Transforms struct {
	Model, ViewProjection gpu.Mat4
}

// Scene holds the resources of both stages.
type Scene struct {
	Transforms Transforms    `gpu:"uniform,set=0,binding=0"`
	Albedo     gpu.Sampler2D `gpu:"set=1,binding=0"`
	Tint       gpu.Vec4      `gpu:"push"`
	ToLight    gpu.Vec3      `gpu:"push"`
}

// Attribs is a vertex. Its fields take the locations 0, 1 and 2.
type Attribs struct {
	Position, Normal gpu.Vec3
	UV               gpu.Vec2
}

// Varyings is what Vert hands to Frag.
type Varyings struct {
	Normal gpu.Vec3
	UV     gpu.Vec2
}

// Vert transforms a vertex.
//
//gpu:vertex
func Vert(v gpu.Vertex, s *Scene, in Attribs) (pos gpu.Vec4, out Varyings) {
	t := &s.Transforms
	out = Varyings{Normal: t.Model.Mat3().MulVec(in.Normal), UV: in.UV}
	return t.ViewProjection.Mul(t.Model).MulVec(in.Position.Extend(1)), out
}

// Frag lights a fragment.
//
//gpu:fragment
func Frag(f gpu.Fragment, s *Scene, in Varyings) gpu.Vec4 {
	const ambient = 0.15
	diffuse := gpu.Saturate(gpu.Dot(gpu.Normalize(in.Normal), s.ToLight))
	colour := s.Albedo.Sample(in.UV).Mul(s.Tint)
	return colour.XYZ().Scale(ambient + (1-ambient)*diffuse).Extend(colour.W)
}
