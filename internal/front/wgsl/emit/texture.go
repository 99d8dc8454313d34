package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// roles holds the arguments of a texture function by what they are for. A texel to store has no role.
type roles [builtin.NumRoles]ir.ID

func (e *Emitter) texture(c *builtinCall) ir.ID {
	var args roles
	for i, param := range c.Params {
		args[param.Role] = c.args[i]
	}
	image, extents := args[builtin.Texture], c.Family.Extents()
	switch c.Form {
	case builtin.QueryImage:
		return e.b.Emit(c.Op, e.typeOf(types.U32), image)
	case builtin.NumLayers:
		return e.b.Extract(e.imageSize(c.Family, image, 0), extents)
	case builtin.Dimensions:
		size := e.imageSize(c.Family, image, e.clampToQuery(args[builtin.Level], grammar.OpImageQueryLevels, image))
		if c.Family.Is(types.Arrayed) {
			return e.b.Emit(grammar.OpVectorShuffle, e.typeOf(c.result), size, size, 0, 1)
		}
		return size
	case builtin.Store: // which does nothing outside the texture, in Vulkan as in WGSL
		build.WriteTexel(e.b, image, e.position(c.Family, &args, types.U32), args[builtin.NoRole])
		return 0
	case builtin.Load:
		return e.asResult(c, e.loadTexel(c.Family, &args))
	}
	return e.asResult(c, e.sample(c, &args))
}

// asResult takes the depth from a texel of a depth texture.
func (e *Emitter) asResult(c *builtinCall, texel ir.ID) ir.ID {
	if e.b.Type(texel) != e.typeOf(c.result) {
		return e.b.Extract(texel, 0)
	}
	return texel
}

func withLayer(family types.Family, scalar types.Type, count int) types.Type {
	if family.Is(types.Arrayed) {
		count++
	}
	return types.Vector(scalar, count)
}

func (e *Emitter) imageSize(family types.Family, image, level ir.ID) ir.ID {
	return build.ImageSize(e.b, e.typeOf(withLayer(family, types.U32, family.Extents())), image, level)
}

// position returns the coordinates with the layer after them, all of one scalar.
func (e *Emitter) position(family types.Family, args *roles, scalar types.Type) ir.ID {
	coordinates := build.Convert(e.b, args[builtin.Coordinates], e.typeOf(types.Vector(scalar, family.Coordinates())))
	if args[builtin.Layer] == 0 {
		return coordinates
	}
	layer := build.Convert(e.b, args[builtin.Layer], e.typeOf(scalar))
	return e.b.Emit(grammar.OpCompositeConstruct, e.typeOf(withLayer(family, scalar, family.Coordinates())), coordinates, layer)
}

// clampToQuery keeps a level or a sample, if there is one, below the count that a query gives.
func (e *Emitter) clampToQuery(index ir.ID, query grammar.Op, image ir.ID) ir.ID {
	if known, isKnown := e.b.ConstBits(index); index == 0 || isKnown && known == 0 {
		return index
	}
	u32 := e.typeOf(types.U32)
	last := build.Binary(e.b, build.Subtract, e.b.Emit(query, u32, image), e.uint(1))
	return build.Call(e.b, build.Min, build.Convert(e.b, index, u32), last)
}

// loadTexel takes the last texel for a position outside the texture, where Vulkan's result is undefined.
func (e *Emitter) loadTexel(family types.Family, args *roles) ir.ID {
	image := args[builtin.Texture]
	level := e.clampToQuery(args[builtin.Level], grammar.OpImageQueryLevels, image)
	size := e.imageSize(family, image, level)
	last := build.Binary(e.b, build.Subtract, size, build.Filled(e.b, e.b.Type(size), 1))
	position := build.Call(e.b, build.Min, e.position(family, args, types.U32), last)
	if family.Is(types.Stored) {
		return build.ReadTexel(e.b, image, position)
	}
	lookup := build.Lookup{Kind: build.Fetch, Texture: image, Coordinates: position}
	switch {
	case family.Is(types.Multisampled):
		lookup.Operands.Add(grammar.ImageOperandsSample, e.clampToQuery(args[builtin.SampleIndex], grammar.OpImageQuerySamples, image))
	case level == 0:
		lookup.Operands.Add(grammar.ImageOperandsLod, e.uint(0))
	default:
		lookup.Operands.Add(grammar.ImageOperandsLod, level)
	}
	return lookup.Emit(e.b)
}

func (e *Emitter) sample(c *builtinCall, args *roles) ir.ID {
	const leastBias, greatestBias = -16, 15.99
	b, f32 := e.b, e.typeOf(types.F32)
	lookup := build.Lookup{Coordinates: e.position(c.Family, args, types.F32), Reference: args[builtin.DepthReference]}
	switch {
	case c.Form == builtin.Gather && args[builtin.Component] != 0:
		lookup.Kind, lookup.Component = build.Gather, args[builtin.Component]
	case c.Form == builtin.Gather:
		lookup.Kind, lookup.Component = build.Gather, e.uint(0)
	case c.Form == builtin.SampleClamped:
		lookup.Coordinates = e.insideEdge(lookup.Coordinates, e.imageSize(c.Family, args[builtin.Texture], 0))
		fallthrough
	case c.Form == builtin.SampleFirstLevel:
		lookup.Operands.Add(grammar.ImageOperandsLod, e.filled(types.F32, 0))
	case args[builtin.Level] != 0:
		lookup.Operands.Add(grammar.ImageOperandsLod, build.Convert(b, args[builtin.Level], f32))
	case args[builtin.GradientX] != 0:
		lookup.Operands.Add(grammar.ImageOperandsGrad, args[builtin.GradientX], args[builtin.GradientY])
	case args[builtin.Bias] != 0:
		bias := build.Call(b, build.Clamp, args[builtin.Bias], e.filled(types.F32, leastBias), e.filled(types.F32, greatestBias))
		lookup.Operands.Add(grammar.ImageOperandsBias, bias)
	}
	if args[builtin.Offset] != 0 {
		lookup.Operands.AddOffset(e.module, args[builtin.Offset])
	}
	lookup.Texture = build.Combine(b, args[builtin.Texture], args[builtin.Sampler])
	return lookup.Emit(b)
}

// insideEdge keeps coordinates half a texel inside a texture of a size.
func (e *Emitter) insideEdge(coordinates, size ir.ID) ir.ID {
	t := types.Vector(types.F32, 2)
	margin := build.Binary(e.b, build.Divide, e.filled(t, 0.5), build.Convert(e.b, size, e.typeOf(t)))
	return build.Call(e.b, build.Clamp, coordinates, margin, build.Binary(e.b, build.Subtract, e.filled(t, 1), margin))
}
