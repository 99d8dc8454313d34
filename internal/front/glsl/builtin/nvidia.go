package builtin

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	multiprocessors = need{Extensions: extensions{dialect.NV_shader_sm_builtins}}
	footprints      = need{Extensions: extensions{dialect.NV_shader_texture_footprint}}
)

// nvidiaArea has those of NVIDIA's extensions that belong with no other area.
var nvidiaArea = area{
	derive: deriveFootprints,
	structs: []structure{
		{"gl_TextureFootprint2DNV", "uvec2 anchor offset mask, uint lod granularity", &footprints},
		{"gl_TextureFootprint3DNV", "uvec3 anchor offset, uvec2 mask, uint lod granularity", &footprints},
	},
	variables: []variable{
		{"gl_WarpsPerSMNV", "in uint", grammar.BuiltInWarpsPerSMNV, anyStage, &multiprocessors},
		{"gl_SMCountNV", "in uint", grammar.BuiltInSMCountNV, anyStage, &multiprocessors},
		{"gl_WarpIDNV", "in uint", grammar.BuiltInWarpIDNV, anyStage, &multiprocessors},
		{"gl_SMIDNV", "in uint", grammar.BuiltInSMIDNV, anyStage, &multiprocessors},
	},
}

var footprintForms = [...]struct {
	name, params string // those that follow the coordinates
	form         form
}{
	{"", "", 0}, {"Clamp", ", float", withClamp}, {"Lod", ", float", withLod},
	{"Grad", ", vec2, vec2", withGradients}, {"GradClamp", ", vec2, vec2, float", withGradients | withClamp},
}

func deriveFootprints(c *collector) {
	for _, row := range &footprintForms {
		if !c.wants("textureFootprint", row.name, "NV") {
			continue
		}
		for _, head := range [...]string{"bool(sampler2D, vec2", "bool(sampler3D, vec3"} {
			head += row.params + ", int, bool, out struct"
			c.function(&function{"", head + ")", f32, &footprints, checked{footprint(row.form), checkFootprint}})
			if row.form.has(withGradients) {
				break
			}
			if !row.form.has(withLod) {
				c.function(&function{"", head + ", float)", f32, both(&footprints, &derivatives), checked{footprint(row.form | withBias), checkFootprint}})
			}
		}
	}
}

func (o *Overload) firstOut() int {
	return slices.IndexFunc(o.Params, func(p Param) bool { return p.Mode == Out })
}

func checkFootprint(in *inspection) {
	name, out := "gl_TextureFootprint2DNV", in.firstOut()
	if in.Params[0].Type.Dim() == types.Dim3D {
		name = "gl_TextureFootprint3DNV"
	}
	in.require(in.Types.Struct(in.Args[out].Type).Name == name, out, "this argument must be a %s", name)
}

// footprint is the form of the lookup whose texels are asked for.
type footprint form

func (b footprint) emit(c *Invocation) ir.ID {
	out := c.overload.firstOut()
	s := sampling{Invocation: c, form: form(b) &^ withBias}
	s.addOperands()
	if form(b).has(withBias) && c.Derivatives {
		s.operands.Add(grammar.ImageOperandsBias, c.Args[out+1])
	}
	fields := slices.Clone(c.Module.Args(c.pointee(c.Args[out])))
	all := c.Emit(grammar.OpImageSampleFootprintNV, c.Intern(grammar.OpTypeStruct, 0, append([]ir.Word{c.Result}, fields...)...),
		s.operands.AppendTo([]ir.Word{c.Args[0], c.Args[1], c.Args[out-2], c.Args[out-1]})...)
	for i := range fields {
		fields[i] = c.Extract(all, i+1)
	}
	c.into(c.Args[out], grammar.OpCompositeConstruct, fields...)
	return c.Extract(all, 0)
}
