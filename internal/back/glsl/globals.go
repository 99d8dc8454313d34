package glsl

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// declareSpecConstants declares the specialization constants. OpenGL's source has none, so there a macro sets each.
func (w *writer) declareSpecConstants() {
	for _, c := range w.history.frozen {
		w.hostMap.Constants = append(w.hostMap.Constants, translation.Constant(w.m, c))
	}
	open := map[ir.ID]host.Constant{}
	for _, c := range w.info.SpecConstants() {
		constant := translation.Constant(w.m, c)
		if constant.Name = w.p.Name(c.ID); !w.vulkan {
			constant.Macro = w.options.Macro(c.SpecID)
		}
		open[c.ID], w.hostMap.Constants = constant, append(w.hostMap.Constants, constant)
	}
	slices.SortStableFunc(w.hostMap.Constants, func(a, b host.Constant) int { return cmp.Compare(a.ID, b.ID) })
	stated := map[uint32]bool{}
	for _, id := range w.m.Sections[ir.Globals] {
		if !ir.IsSpecConstant(w.m.Op(id)) || w.declarations[id] != nil {
			continue
		}
		if c, isOpen := open[id]; !isOpen {
			w.declareConstant(id)
		} else if w.declareOpenConstant(id, c); w.vulkan && stated[c.ID] {
			w.refuse(id, "two specialization constants that have the same id")
		} else {
			stated[c.ID] = true
		}
	}
}

func (w *writer) declareOpenConstant(id ir.ID, c host.Constant) {
	p, typ := w.p, w.m.Type(id)
	w.declare(id, func() {
		if w.vulkan {
			p.Write("layout(constant_id = ", itoa(c.ID), ") const ", w.declarator(typ, c.Name), " = ")
			p.Initializer(id)
		} else {
			p.Write("#ifndef ", c.Macro, "\n#define ", c.Macro, " ")
			p.Initializer(id)
			p.Write("\n#endif\nconst ", w.declarator(typ, c.Name), " = ", p.TypeName(typ), "(", c.Macro, ")")
		}
		p.End()
	})
}

func (w *writer) declareConstant(id ir.ID) {
	if w.m.Op(id) == grammar.OpUndef {
		w.declare(id, func() { w.p.Line(w.declarator(w.m.Type(id), w.p.Name(id)), ";") })
		return
	}
	if w.m.IsArray(w.m.Type(id)) {
		w.need(&arrayValues, w.usage.firstOf(w.m, id))
	}
	w.inConstant = true
	w.declare(id, func() {
		w.p.Write("const ", w.declarator(w.m.Type(id), w.p.Name(id)), " = ")
		w.p.Initializer(id)
		w.p.End()
	})
	w.inConstant = false
}

// storage is a storage class that is a plain qualifier.
type storage struct {
	class     grammar.StorageClass
	qualifier string
	located   bool
}

var storages = [...]storage{
	{grammar.StorageClassPrivate, "", false},
	{grammar.StorageClassWorkgroup, "shared ", false},
	{grammar.StorageClassTaskPayloadWorkgroupEXT, "taskPayloadSharedEXT ", false},
	{grammar.StorageClassRayPayloadKHR, "rayPayloadEXT ", true},
	{grammar.StorageClassIncomingRayPayloadKHR, "rayPayloadInEXT ", true},
	{grammar.StorageClassCallableDataKHR, "callableDataEXT ", true},
	{grammar.StorageClassIncomingCallableDataKHR, "callableDataInEXT ", true},
	{grammar.StorageClassHitAttributeKHR, "hitAttributeEXT ", false},
	{grammar.StorageClassTileImageEXT, "tileImageEXT ", true},
}

// numberPayloads gives locations to the variables that GLSL names by location. They keep theirs if they can.
func (w *writer) numberPayloads(variables []analysis.Variable) {
	w.payloads = map[ir.ID]uint32{}
	type key struct {
		callable bool
		location uint32
	}
	taken, next := map[key]bool{}, uint32(0)
	for _, stated := range [...]bool{true, false} {
		for _, v := range variables {
			_, done := w.payloads[v.ID]
			if done || stated && !v.Location.Set || !slices.ContainsFunc(storages[:], func(s storage) bool { return s.class == v.Class && s.located }) {
				continue
			}
			at := key{v.Class == grammar.StorageClassCallableDataKHR || v.Class == grammar.StorageClassIncomingCallableDataKHR, v.Location.Value}
			for ; !stated && taken[at]; next++ {
				at.location = next
			}
			if !taken[at] {
				taken[at], w.payloads[v.ID] = true, at.location
			}
		}
	}
}

// declareVariable declares a global that is neither a resource nor an input or output.
func (w *writer) declareVariable(v *analysis.Variable) {
	m, p, typ := w.m, w.p, w.m.Pointee(w.m.Type(v.ID))
	var qualifiers []string
	head := ""
	switch at := slices.IndexFunc(storages[:], func(s storage) bool { return s.class == v.Class }); {
	case v.Class == grammar.StorageClassShaderRecordBufferKHR:
		w.declareOtherBlock(v, []string{"shaderRecordEXT"}, "buffer")
		return
	case v.Class == grammar.StorageClassWorkgroup && w.index.Has(m.WithoutArrays(typ), grammar.DecorationBlock):
		w.needVulkan("blocks of shared memory", "GL_EXT_shared_memory_block", v.ID)
		w.declareOtherBlock(v, nil, "shared")
		return
	case v.Class == grammar.StorageClassUniformConstant || v.Class == grammar.StorageClassAtomicCounter:
		w.declareLooseUniform(v)
		return
	case at < 0:
		w.refuse(w.usage.firstOf(m, v.ID), "the storage class "+v.Class.String())
	default:
		if head = storages[at].qualifier; storages[at].located {
			qualifiers = append(qualifiers, "location = "+itoa(w.payloads[v.ID]))
		}
	}
	w.declare(v.ID, func() {
		p.Write(layout(qualifiers), head, w.precision(v.ID, typ), w.declarator(typ, p.Name(v.ID)))
		if m.Arg(v.ID, 1) != 0 && v.Class == grammar.StorageClassWorkgroup {
			w.needVulkan("shared memory that starts at zero", "GL_EXT_null_initializer", v.ID)
			p.Write(" = {}")
		} else if m.Arg(v.ID, 1) != 0 {
			p.Write(" = ")
			p.Initializer(v.ID)
		}
		p.End()
	})
}

// declareLooseUniform declares what only a module for OpenGL has: a uniform outside any block, or an atomic counter.
func (w *writer) declareLooseUniform(v *analysis.Variable) {
	m, p, typ := w.m, w.p, w.m.Pointee(w.m.Type(v.ID))
	if w.vulkan {
		w.refuse(w.usage.firstOf(m, v.ID), "OpenGL's atomic counters and uniforms outside blocks")
	}
	name := p.Name(v.ID)
	text, qualifiers := w.declarator(typ, name), []string(nil)
	if v.Class == grammar.StorageClassAtomicCounter {
		w.need(&atomicCounters, v.ID)
		text, qualifiers = "atomic_uint "+name+w.dimensions(typ), []string{"binding = " + itoa(v.Binding.Value), "offset = " + itoa(v.DeclaredOffset.Value)}
	} else if v.Location.Set && w.has(&uniformLocations) {
		qualifiers = []string{"location = " + itoa(v.Location.Value)}
	}
	w.declare(v.ID, func() {
		if p.Write(layout(qualifiers), "uniform ", text); m.Arg(v.ID, 1) != 0 {
			w.need(&feature{name: "a uniform that has an initializer", glsl: since(120)}, v.ID)
			p.Write(" = ")
			p.Initializer(v.ID)
		}
		p.End()
	})
}
