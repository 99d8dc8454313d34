package builtin

import (
	"cmp"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	memoryAtomics = need{Desktop: 430, ES: 310, Extensions: extensions{dialect.ARB_shader_storage_buffer_object, dialect.ARB_compute_shader}}
	imageAtomics  = need{Desktop: 420, ES: 320, Extensions: extensions{
		dialect.ARB_shader_image_load_store, dialect.EXT_shader_image_load_store, dialect.OES_shader_image_atomic}}
	wideAtomics = need{Extensions: extensions{dialect.EXT_shader_atomic_int64, dialect.NV_shader_atomic_int64}}

	floatAtomics  = need{Extensions: extensions{dialect.EXT_shader_atomic_float}}
	floatAtomics2 = need{Extensions: extensions{dialect.EXT_shader_atomic_float2}}
	floatAdds     = need{Extensions: extensions{dialect.EXT_shader_atomic_float, dialect.NV_shader_atomic_float}}
	floatExtremes = need{Extensions: extensions{dialect.EXT_shader_atomic_float2, dialect.INTEL_shader_atomic_float_minmax}}
	floatSwaps    = need{Extensions: extensions{dialect.EXT_shader_atomic_float, dialect.NV_shader_atomic_float, dialect.INTEL_shader_atomic_float_minmax}}
	floatTexels   = need{Desktop: 450, ES: 320, Extensions: extensions{
		dialect.ARB_ES3_1_compatibility, dialect.OES_shader_image_atomic, dialect.EXT_shader_atomic_float, dialect.NV_shader_atomic_float}}
	halfVectorAtomics = need{Extensions: extensions{dialect.NV_shader_atomic_fp16_vector}}
	wrappingAtomics   = need{Extensions: extensions{dialect.EXT_shader_image_load_store}}

	counters      = need{Desktop: 420, ES: 310, Extensions: extensions{dialect.ARB_shader_atomic_counters}, Rules: dialect.UnderAnyOpenGL}
	counterOps    = need{Desktop: 460, Rules: dialect.UnderAnyOpenGL}
	counterOpsARB = need{Extensions: extensions{dialect.ARB_shader_atomic_counter_ops}, Rules: dialect.UnderAnyOpenGL}
)

var atomicArea = area{
	typeNames: []TypeName{{Name: "atomic_uint", Type: types.AtomicCounter, Need: &counters, Reserved: &need{Desktop: 420, ES: 300}}},
	derive:    deriveAtomics,
	functions: []function{
		{"atomicCounter", "highp uint(object atomic_uint)", once, &counters, &atomicOperation{op: build.AtomicLoad}},
		{"atomicCounterIncrement", "highp uint(object atomic_uint)", once, &counters, steps(incrementCounter)},
		{"atomicCounterDecrement", "highp uint(object atomic_uint)", once, &counters, steps(decrementCounter)},
		{"atomicCounterSubtract", "highp uint(object atomic_uint, uint)", once, &counterOps, &counterSubtraction},
		{"atomicCounterSubtractARB", "highp uint(object atomic_uint, uint)", once, &counterOpsARB, &counterSubtraction},
		{"atomicCompSwap", "highp S(reads writes atomic S, S, S)", f32, &need{Extensions: extensions{dialect.INTEL_shader_atomic_float_minmax}},
			lacking("atomic comparison of floats")},
		{"imageAtomicIncWrap", "highp S(reads writes object gimage, position, sample, S)", u32, &wrappingAtomics, checked{wrapping(grammar.OpIAdd), checkAtomicFormat}},
		{"imageAtomicDecWrap", "highp S(reads writes object gimage, position, sample, S)", u32, &wrappingAtomics, checked{wrapping(grammar.OpISub), checkAtomicFormat}},
	},
}

// atomicOperation is the body of the atomic functions on memory, images and counters that end in one name.
type atomicOperation struct {
	name   string
	values int
	op     build.Atomic
	// What it needs for floats in memory, for doubles and for texels; nil if it takes none.
	floats, doubles, texels *need
}

var counterSubtraction = atomicOperation{values: 1, op: build.AtomicSubtract}

var atomicOperations = [...]atomicOperation{
	{"Add", 1, build.AtomicAdd, &floatAdds, &floatAtomics, &floatAdds},
	{"Min", 1, build.AtomicMin, &floatExtremes, &floatAtomics2, &floatAtomics2},
	{"Max", 1, build.AtomicMax, &floatExtremes, &floatAtomics2, &floatAtomics2},
	{"And", 1, build.AtomicAnd, nil, nil, nil},
	{"Or", 1, build.AtomicOr, nil, nil, nil},
	{"Xor", 1, build.AtomicXor, nil, nil, nil},
	{"Exchange", 1, build.AtomicExchange, &floatSwaps, &floatAtomics, &floatTexels},
	{"CompSwap", 2, build.AtomicCompareExchange, nil, nil, nil},
	{"Load", 0, build.AtomicLoad, &floatAtomics, &floatAtomics, &floatAtomics},
	{"Store", 1, build.AtomicStore, &floatAtomics, &floatAtomics, &floatAtomics},
}

func deriveAtomics(c *collector) {
	for i := range atomicOperations {
		a := &atomicOperations[i]
		if c.wants("atomic", a.name) {
			const target = "atomic S"
			a.declare(c, target, i32|u32, &memoryAtomics, &memoryAtomics)
			a.declare(c, target, i64|u64, &wideAtomics, &always)
			a.declare(c, target, f32, a.floats, a.floats)
			a.declare(c, target, f64, a.doubles, a.doubles)
			if a.floats != nil {
				a.declare(c, target, f16, &floatAtomics2, &floatAtomics2)
			}
			a.declareHalfVectors(c, "f16vec2(atomic f16vec2, f16vec2); f16vec4(atomic f16vec4, f16vec4)", once)
		}
		if c.wants("imageAtomic", a.name) {
			const target = "object gimage, position, sample"
			a.declare(c, target, i32|u32|i64|u64, &imageAtomics, &imageAtomics)
			a.declare(c, target, f32, a.texels, a.texels)
			a.declareHalfVectors(c, "f16vec2("+target+", f16vec2); f16vec4("+target+", f16vec4)", f32)
		}
		if a.modifies() && c.wants("atomicCounter", a.name) {
			a.declareCounter(c, &counterOps)
		}
		if a.modifies() && c.wants("atomicCounter", a.name, "ARB") {
			a.declareCounter(c, &counterOpsARB)
		}
	}
}

// modifies reports whether the operation both reads and writes.
func (a *atomicOperation) modifies() bool {
	return a.op != build.AtomicLoad && a.op != build.AtomicStore
}

// declare adds the plain overloads, and those with a scope and semantics. A nil condition leaves them out.
func (a *atomicOperation) declare(c *collector, target string, over family, plain, scoped *need) {
	if plain == nil {
		return
	}
	head := "highp S(reads writes "
	switch a.op {
	case build.AtomicLoad:
		head = "highp S(reads "
	case build.AtomicStore:
		head = "void(writes "
	}
	head += target + strings.Repeat(", S", a.values)
	if a.modifies() {
		c.function(&function{"", head + ")", over, plain, checked{a, checkAtomic}})
	}
	semantics := strings.Repeat(", literal int, literal int", max(a.values, 1))
	c.function(&function{"", head + ", literal int" + semantics + ")", over, both(&memoryScopes, scoped), checked{a, checkAtomic}})
}

func (a *atomicOperation) declareHalfVectors(c *collector, signatures string, over family) {
	if a.floats != nil && a.modifies() {
		c.function(&function{"", signatures, over, &halfVectorAtomics, checked{a, checkAtomic}})
	}
}

func (a *atomicOperation) declareCounter(c *collector, n *need) {
	c.function(&function{"", "highp uint(object atomic_uint" + strings.Repeat(", uint", a.values) + ")", once, n, a})
}

// atomicFormats are the formats of the images that each type of value can be exchanged with.
var atomicFormats = [...]struct {
	scalar     eval.Scalar
	components int
	format     grammar.ImageFormat
	name       string
}{
	{eval.Int32, 1, grammar.ImageFormatR32i, "r32i"}, {eval.Uint32, 1, grammar.ImageFormatR32ui, "r32ui"},
	{eval.Int64, 1, grammar.ImageFormatR64i, "r64i"}, {eval.Uint64, 1, grammar.ImageFormatR64ui, "r64ui"},
	{eval.Float32, 1, grammar.ImageFormatR32f, "r32f"},
	{eval.Float16, 2, grammar.ImageFormatRg16f, "rg16f"}, {eval.Float16, 4, grammar.ImageFormatRgba16f, "rgba16f"},
}

func checkAtomic(in *inspection) {
	if in.Params[0].Type.IsImage() {
		checkAtomicFormat(in)
	}
	if last := len(in.Params) - 1; in.Params[last].Mode == Literal {
		checkAtomicSemantics(in, in.body.(*atomicOperation).op.Opcode(eval.Uint32))
	}
}

func checkAtomicFormat(in *inspection) {
	value := types.Scalar(in.Params[0].Type.Scalar())
	if in.Result.IsVector() {
		value = in.Result
	}
	// Plain OpenGL gives the format of an image that states none when it is bound.
	stated := in.Args[0].Format != grammar.ImageFormatUnknown || in.Dialect.Rules != dialect.OpenGL
	for _, f := range &atomicFormats {
		if stated && value == types.Vector(f.scalar, f.components) {
			in.require(in.Args[0].Format == f.format, 0, "the image of %s must have the format %s", in.Name, f.name)
		}
	}
}

// target returns the pointer that an atomic function works on, and the arguments that follow it.
func (c *Invocation) target() (pointer ir.ID, rest []ir.ID) {
	image := c.overload.Params[0].Type
	if !image.IsImage() {
		return c.Args[0], c.Args[1:]
	}
	sample, rest := ir.ID(0), c.Args[2:]
	if image.Is(types.Multisampled) {
		sample, rest = rest[0], rest[1:]
	}
	if c.Access.HeapImage != 0 {
		typ := c.Intern(grammar.OpTypeUntypedPointerKHR, 0, ir.Word(grammar.StorageClassImage))
		return c.Emit(grammar.OpUntypedImageTexelPointerEXT, typ, c.Access.HeapImage, c.Args[0], c.Args[1], cmp.Or(sample, c.ConstUint(0))), rest
	}
	texel := c.Result
	if c.overload.Result == types.Void {
		texel = c.Type(rest[0])
	}
	return build.TexelPointer(c.Builder, texel, c.Args[0], c.Args[1], sample), rest
}

func (a *atomicOperation) emit(c *Invocation) ir.ID {
	pointer, rest := c.target()
	values, given := rest[:a.values], rest[a.values:]
	var order build.Ordering
	if len(given) > 0 {
		words := c.appendScoped(make([]ir.Word, 0, 3), 1, given)
		order = build.Ordering{Scope: words[0], Semantics: words[1], Unequal: words[len(words)-1]}
	} else {
		order = build.Ordering{Scope: c.deviceScope(), Semantics: c.plainSemantics(), Unequal: c.plainSemantics()}
	}
	return build.Atomically(c.Builder, a.op, pointer, order, values...)
}

func incrementCounter(c *Invocation) ir.ID {
	return c.do(grammar.OpAtomicIIncrement, c.Args[0], c.deviceScope(), c.plainSemantics())
}

func (c *Invocation) plainSemantics() ir.ID {
	if c.MemoryModel && c.Access.Flags.Has(types.Volatile) {
		return c.ConstUint(uint32(grammar.MemorySemanticsVolatile))
	}
	return c.ConstUint(uint32(grammar.MemorySemanticsRelaxed))
}

// decrementCounter returns the new value, unlike the instruction.
func decrementCounter(c *Invocation) ir.ID {
	old := c.do(grammar.OpAtomicIDecrement, c.Args[0], c.deviceScope(), c.plainSemantics())
	return c.do(grammar.OpISub, old, c.ConstUint(1))
}

// wrapping steps a texel up or down within zero and a bound, in a compare-exchange loop.
type wrapping grammar.Op

func (b wrapping) emit(c *Invocation) ir.ID {
	pointer, rest := c.target()
	scope, semantics := c.deviceScope(), c.plainSemantics()
	header, merge := c.NewLabel(), c.NewLabel()
	c.Branch(header)
	c.Start(header)
	old := c.do(grammar.OpAtomicLoad, pointer, scope, semantics)
	seen := c.do(grammar.OpAtomicCompareExchange, pointer, scope, semantics, semantics, b.next(c, old, rest[0]), old)
	done := c.Emit(grammar.OpIEqual, c.Bool(), seen, old)
	c.Emit(grammar.OpLoopMerge, 0, merge, header, ir.Word(grammar.LoopControlNone))
	c.Emit(grammar.OpBranchConditional, 0, done, merge, header)
	c.Start(merge)
	return old
}

func (b wrapping) next(c *Invocation, old, bound ir.ID) ir.ID {
	stepped := c.do(grammar.Op(b), old, c.ConstUint(1))
	if grammar.Op(b) == grammar.OpISub { // zero steps to the highest value, so this covers it too
		return c.GLSL(grammar.GLSLUMin, c.Result, stepped, bound)
	}
	return c.do(grammar.OpSelect, c.Emit(grammar.OpULessThan, c.Bool(), old, bound), stepped, c.ConstUint(0))
}
