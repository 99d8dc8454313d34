package interp

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A handle is the index of one of the job's images, plus that of a sampler shifted by samplerShift.
const samplerShift = 32

func (c *compiler) loadHandles(p *pointer) []reg {
	scale := int64(1<<samplerShift + 1)
	switch c.m.Op(p.variable.Type.ID) {
	case grammar.OpTypeImage:
		scale = 1
	case grammar.OpTypeSampler:
		scale = 1 << samplerShift
	}
	handles := make([]reg, p.typ.Slots)
	for i := range handles {
		handles[i] = c.advance(c.Constant(uint64((p.offset+int64(i))*scale)), p.base, scale, 32)
	}
	return handles
}

// resolve returns what a handle names. An unchecked index out of bounds picks the last image.
func (w *wave) resolve(handle uint64) (image int, sampler *job.Sampler) {
	last := uint64(len(w.Images) - 1)
	return int(min(uint64(uint32(handle)), last)), &w.Images[min(handle>>samplerShift, last)].Sampler
}

// operand is where the components of an operand are among a step's inputs. It is absent if count is zero.
type operand struct {
	first, count int
	scalar       eval.Scalar
}

// lookup is a decoded image instruction. Its first input is the handle.
type lookup struct {
	analysis.ImageType
	axes  int
	in    []reg
	plain bool // samplePlain may do it

	coordinate, extra                           operand // extra is a depth, a component or a texel
	bias, lod, dx, dy, offset, sample, leastLod operand
}

func (c *compiler) newLookup(typ ir.ID, handle reg) *lookup {
	declared := c.Type(typ).Image
	return &lookup{ImageType: declared, axes: declared.Axes(), in: []reg{handle}}
}

func (l *lookup) add(c *compiler, id ir.ID) operand {
	value, t := c.value(id), c.TypeOf(id)
	if t.Kind == analysis.Array {
		t = t.Elem
	}
	l.in = append(l.in, value...)
	return operand{len(l.in) - len(value), len(value), t.Component()}
}

func (c *compiler) decodeLookup(args []ir.Word) *lookup {
	l := c.newLookup(c.m.Type(args[0]), c.scalar(args[0]))
	fixed := slices.Index(c.m.Kinds(c.inst), grammar.KindImageOperands)
	if fixed < 0 {
		fixed = len(args)
	}
	for i, to := range []*operand{&l.coordinate, &l.extra}[:fixed-1] {
		*to = l.add(c, args[1+i])
	}
	mask, rest := grammar.ImageOperands(c.m.Arg(c.inst, fixed)), args[min(fixed+1, len(args)):]
	var ignored operand
	for _, option := range []struct {
		bit grammar.ImageOperands
		to  *operand
	}{
		{grammar.ImageOperandsBias, &l.bias}, {grammar.ImageOperandsLod, &l.lod},
		{grammar.ImageOperandsGrad, &l.dx}, {grammar.ImageOperandsGrad, &l.dy},
		{grammar.ImageOperandsConstOffset | grammar.ImageOperandsOffset | grammar.ImageOperandsConstOffsets, &l.offset},
		{grammar.ImageOperandsSample, &l.sample}, {grammar.ImageOperandsMinLod, &l.leastLod},
		{grammar.ImageOperandsMakeTexelAvailable | grammar.ImageOperandsMakeTexelVisible, &ignored},
		{grammar.ImageOperandsOffsets, &l.offset},
	} {
		if mask&option.bit != 0 {
			*option.to, rest = l.add(c, rest[0]), rest[1:]
		}
	}
	return l
}

// request is a lookup in one lane.
type request struct {
	*lookup
	w       *wave
	s       *step
	lane    int
	index   int // of the image, in the job
	image   *job.Image
	sampler *job.Sampler
}

func (r *request) bits(o operand, i int) uint64 { return *r.w.at(r.s.in[o.first+i], r.lane) }

// integer returns a component of an operand, or zero if there is none.
func (r *request) integer(o operand, i int) int {
	if i >= o.count {
		return 0
	}
	return int(min(max(o.scalar.Signed(r.bits(o, i)), -1<<30), 1<<30))
}

// float returns a component of an operand, or zero if there is none.
func (r *request) float(o operand, i int) float64 { return r.floatIn(r.lane, o, i) }

func (r *request) floatIn(lane int, o operand, i int) float64 {
	if i >= o.count {
		return 0
	}
	return o.scalar.ToFloat(*r.w.at(r.s.in[o.first+i], lane))
}

// convertComponent changes the width of a texel's component.
func convertComponent(bits uint64, from, to eval.Scalar) uint64 {
	switch {
	case from == to:
		return bits
	case from.IsFloat():
		return to.FromFloat(from.ToFloat(bits))
	case from.IsSigned():
		bits = uint64(from.Signed(bits))
	}
	return bits & to.Mask()
}

// eachLookup adds the step for an image instruction. f gives up to four components of the given type.
func (c *compiler) eachLookup(kind stepKind, l *lookup, f func(r *request) ([4]uint64, eval.Scalar)) []reg {
	var residency []reg
	t := c.TypeOf(c.inst)
	if t == nil {
		t = &analysis.Type{}
	} else if t.Kind == analysis.Struct { // a sparse instruction; every texel is resident
		t, residency = t.Members[1].Type, []reg{c.Constant(0)}
	}
	result := t.Component()
	return append(residency, c.call(kind, t.Slots, func(w *wave, s *step) {
		if l.plain && l.samplePlain(w, s) {
			return
		}
		r := &w.request
		*r = request{lookup: l, w: w, s: s}
		for r.lane = range w.mask.all {
			r.index, r.sampler = w.resolve(*w.at(s.in[0], r.lane))
			if r.image = w.Images[r.index]; r.image.Data == nil {
				continue // an unchecked index led to a sampler
			}
			if r.image.Dim != l.Dim { // variables of different types share its binding
				if !w.Unchecked {
					w.fault(s.site, r.lane, Bounds, fmt.Sprintf("%s is bound as a %v image, but is used as a %v one", r.image.Name, r.image.Dim, l.Dim))
				}
				continue
			}
			value, scalar := f(r)
			for i, to := range s.out {
				*w.at(to, r.lane) = convertComponent(value[i], scalar, result)
			}
		}
		w.unlock()
	}, l.in...)...)
}

func (c *compiler) image(op grammar.Op, args []ir.Word) []reg {
	switch op {
	case grammar.OpSampledImage:
		return []reg{c.apply(grammar.OpBitwiseOr, eval.Uint64, c.scalar(args[0]), c.scalar(args[1]))}
	case grammar.OpImage:
		return []reg{c.apply(grammar.OpBitwiseAnd, eval.Uint64, c.scalar(args[0]), c.Constant(1<<samplerShift-1))}
	case grammar.OpImageSparseTexelsResident:
		return []reg{c.Constant(1)}
	case grammar.OpImageFetch, grammar.OpImageRead, grammar.OpImageSparseFetch, grammar.OpImageSparseRead:
		return c.eachLookup(derive, c.decodeLookup(args), (*request).fetch)
	case grammar.OpImageWrite:
		c.watchImages(c.scalar(args[0]))
		return c.eachLookup(act, c.decodeLookup(args), (*request).write)
	case grammar.OpImageQuerySize, grammar.OpImageQuerySizeLod:
		return c.eachLookup(derive, c.decodeLookup(args), (*request).size)
	case grammar.OpImageQueryLevels:
		return c.eachLookup(derive, c.decodeLookup(args), func(r *request) ([4]uint64, eval.Scalar) { return single(r.image.Levels), eval.Uint32 })
	case grammar.OpImageQuerySamples:
		return c.eachLookup(derive, c.decodeLookup(args), func(r *request) ([4]uint64, eval.Scalar) { return single(r.image.Samples), eval.Uint32 })
	}
	how, found := samplingOf(op)
	if !found {
		c.lack(op)
	}
	l := c.decodeLookup(args)
	l.plain = l.isPlain(how, c.TypeOf(c.inst))
	return c.eachLookup(derive, l, how.sample)
}

// texelIndex returns the index of the texel at integer coordinates, or -1 if there is none.
func (r *request) texelIndex() int {
	level, sample, axes := r.integer(r.lod, 0), r.integer(r.sample, 0), r.axes
	if uint(level) >= uint(r.image.Levels) || uint(sample) >= uint(r.image.Samples) {
		return -1
	}
	var at [3]int
	if r.Dim == grammar.DimSubpassData {
		at[0], at[1] = r.w.places.pixel(r.w.group, r.lane)
	}
	size, first := r.image.Level(level)
	index := 0
	if r.Arrayed || r.Dim == grammar.DimCube {
		if index = r.integer(r.coordinate, axes); uint(index) >= uint(r.image.Layers) {
			return -1
		}
	}
	for axis := axes - 1; axis >= 0; axis-- {
		if at[axis] += r.integer(r.coordinate, axis) + r.integer(r.offset, axis); uint(at[axis]) >= uint(size[axis]) {
			return -1
		}
		index = index*size[axis] + at[axis]
	}
	return first + index*r.image.Samples + sample
}

// touch tells the race check of an access to a texel. It may take the mutex.
func (r *request) touch(texel int, kind accessKind) {
	if region := &r.w.memory[imageRegion(r.w.Job, r.index)]; region.history != nil && !r.w.helpers.has(r.lane) {
		size := region.history.granule
		r.w.record(region, texel*size, size, kind, r.s.site, r.lane)
	}
}

// fetch gives an undefined texel outside the image, which is an error only if it is used.
func (r *request) fetch() ([4]uint64, eval.Scalar) {
	if index := r.texelIndex(); index >= 0 {
		r.touch(index, reads)
		return r.image.Get(index), r.image.Format.Component()
	}
	r.markUndefined()
	return r.image.Format.Blank(), r.image.Format.Component()
}

func (r *request) markUndefined() {
	for _, to := range r.s.out {
		r.w.mark(to, 0, 1<<r.lane, r.s.inst)
	}
}

// write does nothing outside the image, as Vulkan defines.
func (r *request) write() (texel [4]uint64, scalar eval.Scalar) {
	if r.w.helpers.has(r.lane) {
		return texel, 0
	}
	index := r.texelIndex()
	for i, from := range r.s.in {
		channel := i - r.extra.first
		if isTexel := channel >= 0 && channel < r.extra.count; !r.w.Unchecked && (!isTexel || index >= 0 && channel < r.image.Format.Channels()) {
			r.w.require(r.s.site, r.image.Name, from, 1<<r.lane)
		}
	}
	if index >= 0 {
		for i := range r.extra.count {
			texel[i] = convertComponent(r.bits(r.extra, i), r.extra.scalar, r.image.Format.Component())
		}
		r.touch(index, writes)
		r.image.Set(index, texel)
		r.checkStored(index, texel)
	}
	return texel, 0
}

// checkStored refuses an integer that is too wide for its channel: some devices clamp it, and others wrap.
func (r *request) checkStored(index int, texel job.Texel) {
	format := r.image.Format
	if r.w.Unchecked || !format.Component().IsInt() {
		return
	}
	stored := r.image.Get(index)
	for i := range format.Channels() {
		if stored[i] != texel[i] {
			r.w.fault(r.s.site, r.lane, Undefined, fmt.Sprintf("%s does not fit in %s, whose format is %v", format.Component().Format(texel[i]), r.image.Name, format))
		}
	}
}

func (r *request) size() ([4]uint64, eval.Scalar) {
	level := r.integer(r.coordinate, 0) // the only operand
	if uint(level) >= uint(r.image.Levels) {
		r.markUndefined()
	}
	size, _ := r.image.Level(min(max(level, 0), r.image.Levels-1))
	if r.Dim == grammar.DimCube {
		size[2] = r.image.Layers / cubeFaces
	} else if r.Arrayed {
		size[r.axes] = r.image.Layers
	}
	return triple(size), eval.Uint32
}

// texelPointer finds a texel's address, which is null outside the image.
func (c *compiler) texelPointer(args []ir.Word) *pointer {
	image := c.pointer(args[0])
	l := c.newLookup(image.typ.ID, c.load(image)[0])
	c.watchImages(l.in[0])
	l.coordinate, l.sample = l.add(c, args[1]), l.add(c, args[2])
	address := c.eachLookup(derive, l, func(r *request) (address [4]uint64, scalar eval.Scalar) {
		if texel := r.texelIndex(); texel >= 0 {
			address[0] = regionAddress(imageRegion(r.w.Job, r.index)) + uint64(texel*r.image.Format.Bytes())
		}
		return address, eval.Uint64
	})
	return &pointer{typ: c.TypeOf(c.inst).Elem, base: address[0], name: image.name, variable: image.variable}
}
