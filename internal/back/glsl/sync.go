package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	buffers = grammar.MemorySemanticsUniformMemory
	shared  = grammar.MemorySemanticsWorkgroupMemory
	images  = grammar.MemorySemanticsImageMemory
	outputs = grammar.MemorySemanticsOutputMemory
	memory  = buffers | shared | images | outputs

	acquireRelease = grammar.MemorySemanticsAcquireRelease
	orders         = grammar.MemorySemanticsAcquire | grammar.MemorySemanticsRelease | acquireRelease
)

// ordering is a scope and its memory semantics.
type ordering struct {
	scope     grammar.Scope
	semantics grammar.MemorySemantics
}

func (w *writer) orderingOf(scope, semantics ir.ID) ordering {
	scopeBits, _ := w.info.Scalar(scope)
	bits, _ := w.info.Scalar(semantics)
	o := ordering{max(grammar.Scope(scopeBits), grammar.ScopeDevice), grammar.MemorySemantics(bits)}
	if o.semantics&grammar.MemorySemanticsSequentiallyConsistent != 0 { // Vulkan reads it so
		o.semantics = o.semantics&^grammar.MemorySemanticsSequentiallyConsistent | acquireRelease
	}
	if o.semantics&grammar.MemorySemanticsAtomicCounterMemory != 0 && !w.vulkan {
		o.semantics |= buffers | images
	}
	if o.semantics&orders == 0 || o.semantics&memory == 0 { // either is nothing without the other
		o.semantics &= grammar.MemorySemanticsVolatile
	}
	return o
}

func scopeName(scope grammar.Scope) string {
	if scope == grammar.ScopeShaderCallKHR {
		return "gl_ScopeShaderCallEXT"
	}
	return "gl_Scope" + scope.String()
}

type namedBit struct {
	bit  grammar.MemorySemantics
	name string
}

func bitNames(semantics grammar.MemorySemantics, prefix, none string, bits ...namedBit) string {
	var names []string
	for _, row := range bits {
		if semantics&row.bit != 0 {
			names = append(names, prefix+row.name)
		}
	}
	if len(names) == 0 {
		return prefix + none
	}
	return strings.Join(names, " | ")
}

// semanticsText spells the two arguments of GL_KHR_memory_scope_semantics that follow a scope.
func (o ordering) semanticsText() string {
	return bitNames(o.semantics, "gl_StorageSemantics", "None", namedBit{buffers, "Buffer"}, namedBit{shared, "Shared"}, namedBit{images, "Image"}, namedBit{outputs, "Output"}) +
		", " + bitNames(o.semantics, "gl_Semantics", "Relaxed", namedBit{grammar.MemorySemanticsAcquire, "Acquire"},
		namedBit{grammar.MemorySemanticsRelease, "Release"}, namedBit{acquireRelease, "AcquireRelease"},
		namedBit{grammar.MemorySemanticsMakeAvailable, "MakeAvailable"}, namedBit{grammar.MemorySemanticsMakeVisible, "MakeVisible"},
		namedBit{grammar.MemorySemanticsVolatile, "Volatile"})
}

// fence returns the classic function that orders at least what is asked, and whether it orders no more.
func (w *writer) fence(o ordering) (name string, exact bool) {
	kinds := o.semantics & memory
	suffix := map[grammar.MemorySemantics]string{buffers: "Buffer", shared: "Shared", images: "Image"}[kinds]
	if suffix == "Shared" && !w.hasWorkgroups() || !w.has(&storageBuffers) {
		suffix = ""
	}
	exact = o.semantics&^memory&^grammar.MemorySemanticsAtomicCounterMemory == acquireRelease && (suffix != "" || kinds == buffers|shared|images)
	switch {
	case o.scope == grammar.ScopeSubgroup && w.vulkan:
		w.need(&subgroups, 0)
		return "subgroupMemoryBarrier" + suffix + "()", exact
	case o.scope == grammar.ScopeWorkgroup && suffix == "" && w.hasWorkgroups():
		return "groupMemoryBarrier()", exact
	}
	return "memoryBarrier" + suffix + "()", exact && o.scope == w.defaultScope()
}

func (w *writer) hasWorkgroups() bool { return len(w.hostMap.Entry.WorkgroupSize) > 0 }

// defaultScope is that of the functions that take none.
func (w *writer) defaultScope() grammar.Scope {
	if w.usesVulkanMemoryModel() {
		return grammar.ScopeQueueFamily
	}
	return grammar.ScopeDevice
}

func (w *writer) memoryBarrier(id ir.ID) op {
	o := w.orderingOf(w.m.Arg(id, 0), w.m.Arg(id, 1))
	if o.semantics&memory == 0 {
		return nothing
	}
	name, exact := w.fence(o)
	if w.need(&feature{"memory barriers", storageImages.glsl, storageImages.essl, ""}, id); exact || !w.vulkan {
		return statements(name)
	}
	w.need(&memoryScopes, id)
	return statements("memoryBarrier(" + scopeName(o.scope) + ", " + o.semanticsText() + ")")
}

func (w *writer) controlBarrier(id ir.ID) op {
	execution, o := w.orderingOf(w.m.Arg(id, 0), w.m.Arg(id, 2)).scope, w.orderingOf(w.m.Arg(id, 1), w.m.Arg(id, 2))
	isPatch := w.entry.Model == grammar.ExecutionModelTessellationControl
	isPlain := o.semantics == 0 && (isPatch || !w.vulkan) || isPatch && o.semantics == outputs|acquireRelease ||
		o == ordering{grammar.ScopeWorkgroup, shared | acquireRelease}
	switch {
	case execution == grammar.ScopeSubgroup && o.scope == execution && o.semantics&^grammar.MemorySemanticsAtomicCounterMemory == buffers|shared|images|acquireRelease:
		w.need(&subgroups, id)
		return statements("subgroupBarrier()")
	case execution == grammar.ScopeWorkgroup && isPlain && (w.vulkan || isPatch || o.semantics == 0):
		return statements("barrier()")
	case execution == grammar.ScopeWorkgroup && !w.vulkan: // older specifications of OpenGL do not let barrier order memory
		name, _ := w.fence(o)
		return statements(name + "\nbarrier()")
	case !w.vulkan:
		w.need(&subgroups, id)
	}
	w.need(&memoryScopes, id)
	return statements("controlBarrier(" + scopeName(execution) + ", " + scopeName(o.scope) + ", " + o.semanticsText() + ")")
}

// atomicFunction is how GLSL spells an atomic instruction. value is a template of its operands after the semantics.
type atomicFunction struct {
	name, value string
	sign        printer.Sign
}

func atomicFunctionOf(code grammar.Op) (f atomicFunction, found bool) {
	switch code {
	case grammar.OpAtomicFAddEXT:
		code = grammar.OpAtomicIAdd
	case grammar.OpAtomicFMinEXT:
		return atomicFunction{"Min", ", $3", asIs}, true
	case grammar.OpAtomicFMaxEXT:
		return atomicFunction{"Max", ", $3", asIs}, true
	}
	if code > grammar.OpAtomicXor {
		return f, false
	}
	return atomicFunctions[code-grammar.OpAtomicLoad], true
}

var atomicFunctions = [...]atomicFunction{
	{"Load", "", asIs}, {"Store", ", $3", asIs}, {"Exchange", ", $3", asIs}, {"CompSwap", ", $5, $4", asIs}, {"CompSwap", ", $5, $4", asIs},
	{"Add", ", $T(1)", asIs}, {"Add", ", $T(-1)", asIs}, {"Add", ", $3", asIs}, {"Add", ", -$p3", asIs},
	{"Min", ", $3", signed}, {"Min", ", $3", unsigned}, {"Max", ", $3", signed}, {"Max", ", $3", unsigned},
	{"And", ", $3", asIs}, {"Or", ", $3", asIs}, {"Xor", ", $3", asIs},
}

func (w *writer) atomicOp(id ir.ID) op {
	m, code := w.m, w.m.Op(id)
	pointer := m.Type(m.Arg(id, 0))
	typ := m.Pointee(pointer)
	f, found := atomicFunctionOf(code)
	if !found || w.p.WithSign(typ, f.sign) != typ {
		w.refuse(id, "the instruction "+code.String()+" on a number of this type")
	}
	switch isExtreme := f.name == "Min" || f.name == "Max"; {
	case m.IsFloat(typ) && (isExtreme || m.Width(typ) == 16):
		w.needVulkan("atomic operations on floats", "GL_EXT_shader_atomic_float2", id)
		fallthrough
	case m.IsFloat(typ) && (f.name != "Exchange" || m.StorageClass(pointer) != grammar.StorageClassImage):
		w.needVulkan("atomic operations on floats", "GL_EXT_shader_atomic_float", id)
	case m.Width(typ) == 64:
		w.needVulkan("atomic operations on 64-bit integers", "GL_EXT_shader_atomic_int64", id)
	}
	switch m.StorageClass(pointer) {
	case grammar.StorageClassAtomicCounter:
		return w.counterOp(id)
	case grammar.StorageClassImage:
		w.need(&imageAtomics, id)
	}
	return custom(asIs, 0)
}

func (w *writer) counterOp(id ir.ID) op {
	switch w.m.Op(id) {
	case grammar.OpAtomicLoad:
		return template("atomicCounter($0)", unsigned)
	case grammar.OpAtomicIIncrement:
		return template("atomicCounterIncrement($0)", unsigned)
	case grammar.OpAtomicIDecrement: // GLSL's gives the new value
		return statements("$$ = atomicCounterDecrement($0) + 1u")
	}
	return op{}
}

func (w *writer) atomic(id ir.ID) {
	m, p, pointer := w.m, w.p, w.m.Arg(id, 0)
	o := w.orderingOf(m.Arg(id, 1), m.Arg(id, 2))
	f, _ := atomicFunctionOf(m.Op(id))
	switch {
	case w.vulkan:
	case f.name == "Load":
		f = atomicFunction{name: "Or", value: ", $T(0)"}
	case f.name == "Store":
		f.name = "Exchange"
	}
	if m.Op(pointer) == grammar.OpImageTexelPointer {
		image := m.Arg(pointer, 0)
		p.Write("imageAtomic", f.name, "(")
		w.texelOf(image, shapeOf(m, m.Pointee(m.Type(image))), m.Arg(pointer, 1), m.Arg(pointer, 2))
	} else {
		p.Format("atomic"+f.name+"($0", 0, pointer)
	}
	p.Format(f.value, m.Pointee(m.Type(pointer)), m.Args(id)...)
	isShared := m.StorageClass(m.Type(pointer)) == grammar.StorageClassWorkgroup
	isDefault := o.semantics == 0 && (o.scope == w.defaultScope() || isShared && o.scope == grammar.ScopeWorkgroup)
	if w.vulkan && (!isDefault || f.name == "Load" || f.name == "Store") {
		w.need(&memoryScopes, id)
		if p.Write(", ", scopeName(o.scope), ", ", o.semanticsText()); f.name == "CompSwap" {
			p.Write(", ", w.orderingOf(m.Arg(id, 1), m.Arg(id, 3)).semanticsText())
		}
	}
	p.Write(")")
}
