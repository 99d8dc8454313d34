package golang

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// loadHandle returns a texture, a sampler or an image. A texture that has a sampler as its one part is combined with it.
func (f *function) loadHandle(v value) ir.ID {
	id := f.markNonUniform(v.place, f.b.Load(f.markNonUniform(v.place, f.pointer(v.place))))
	if v.parts == nil {
		return id
	}
	sampler := v.parts[0]
	combined := build.Combine(f.b, id, f.loadHandle(sampler))
	if f.isNonUniform(v.place) {
		return f.markNonUniform(v.place, combined)
	}
	return f.markNonUniform(sampler.place, combined)
}

func (f *function) isNonUniform(p *place) bool {
	return len(p.path) > 0 && !ir.IsConstant(f.m.Op(p.path[0].index))
}

// markNonUniform decorates a use of an element of an array of textures, because Go lets each
// invocation choose its own.
func (f *function) markNonUniform(p *place, id ir.ID) ir.ID {
	if !f.isNonUniform(p) {
		return id
	}
	if f.forOpenGL() {
		f.fail(f.here(), "OpenGL cannot let each invocation choose its own element of %s; use constant indexes", p.root.name)
	}
	f.m.Decorate(id, grammar.DecorationNonUniform)
	return id
}

// onImage compiles a method of a texture or an image.
func (c *intrinsic) onImage(name string) ir.ID {
	p, args := c.args[0].place, idsIn(c.args[1:])
	if name == "size" || name == "fetch" {
		c.args[0].parts = nil // they need no sampler
	}
	image := c.operand(c.args[0], c.pos)
	switch name {
	case "size":
		return build.ImageSize(c.b, c.result, c.withoutSampler(p, image), append(args, 0)[0])
	case "load":
		c.requireReadable(p.root, c.pos)
		return build.ReadTexel(c.b, image, args[0])
	case "store":
		c.requireWritable(p.root, c.pos)
		build.WriteTexel(c.b, image, args[0], args[1])
		return 0
	case "fetch":
		lookup := build.Lookup{Kind: build.Fetch, Texture: c.withoutSampler(p, image), Coordinates: args[0]}
		lookup.Operands.Add(grammar.ImageOperandsLod, args[1])
		return lookup.Emit(c.b)
	}
	return c.sample(image, args, name == "compare")
}

func (c *intrinsic) withoutSampler(p *place, image ir.ID) ir.ID {
	if plain := build.ImageOf(c.b, image); plain != image {
		return c.markNonUniform(p, plain)
	}
	return image
}

func (c *intrinsic) sample(texture ir.ID, args []ir.ID, compares bool) ir.ID {
	lookup := build.Lookup{Texture: texture, Coordinates: args[0]}
	if compares {
		lookup.Reference = c.b.Extract(args[0], 2)
	}
	switch {
	case len(c.variant) > 0:
		lookup.Operands.Add(choice(c, "level gradients", grammar.ImageOperandsLod, grammar.ImageOperandsGrad), args[1:]...)
	case c.stage != front.Fragment: // which alone has derivatives to choose a level by
		lookup.Operands.Add(grammar.ImageOperandsLod, c.m.ConstFloat(0))
	}
	return lookup.Emit(c.b)
}
