package golang

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// onImage compiles a method of a texture or an image.
func (c *intrinsic) onImage(name string) ir.ID {
	p, args := c.args[0].place, idsIn(c.args[1:])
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
