package glsl

import (
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	rules "github.com/goshade/goshade/internal/spv/layout"
)

// packing is a way to declare a block so that it has the module's layout.
type packing struct {
	rules   rules.Rules
	members []placed // in the order of memory
	exact   bool     // the rules alone put each member in its place, in the module's order
}

type placed struct {
	index    int
	rowMajor bool
	// natural is where the rules would put it, and end where the member before it ends.
	natural, end int
}

// rulesFor lists the layouts that a kind of block may have, the usual one first.
func (d *dialect) rulesFor(isUniform bool) []rules.Rules {
	switch {
	case d.vulkan && isUniform:
		return []rules.Rules{rules.Std140, rules.Std430, rules.Scalar}
	case d.vulkan:
		return []rules.Rules{rules.Std430, rules.Std140, rules.Scalar}
	case isUniform:
		return []rules.Rules{rules.Std140}
	}
	return []rules.Rules{rules.Std430, rules.Std140}
}

// pack finds rules under which a block's members fit. Only a block's own members can be moved further on.
func (d *dialect) pack(block *analysis.Type, isUniform bool) (best packing, found bool) {
	for _, r := range d.rulesFor(isUniform) {
		if p, fits := (&fitter{r, map[*analysis.Type]fit{}}).block(block); fits && (!found || p.exact && !best.exact) {
			best, found = p, true
		}
	}
	return best, found
}

type fitter struct {
	rules rules.Rules
	known map[*analysis.Type]fit
}

// fit is a type's extent under some rules, if they give it the layout that it has.
type fit struct {
	rules.Extent
	ok, rowMajor, columnMajor bool
}

func (f *fitter) block(t *analysis.Type) (p packing, fits bool) {
	p = packing{rules: f.rules, members: make([]placed, len(t.Members)), exact: true}
	s := rules.Struct{Rules: f.rules}
	for i, index := range legalize.ByOffset(t) {
		at, member := &p.members[i], t.Members[index]
		got, offset := f.fit(member.Type), uint64(member.Offset)
		if !got.ok || offset < s.End || offset%got.Align != 0 {
			return p, false
		}
		*at = placed{index: index, rowMajor: got.rowMajor, natural: int(rules.RoundUp(s.End, got.Align)), end: int(s.End)}
		p.exact, s.End = p.exact && at.natural == member.Offset && at.index == i, offset
		s.Add(got.Extent)
	}
	return p, true
}

func (f *fitter) fit(t *analysis.Type) fit {
	got, known := f.known[t]
	if known {
		return got
	}
	switch t.Kind {
	case analysis.Number, analysis.Pointer:
		got = fit{Extent: f.rules.Vector(uint64(analysis.Bytes(t.Scalar)), 1), ok: true}
	case analysis.Vector:
		got = fit{Extent: f.rules.Vector(uint64(analysis.Bytes(t.Component())), uint64(t.Len)), ok: true}
	case analysis.Matrix:
		count, length := uint64(t.Len), uint64(t.Elem.Len)
		if t.Declared.RowMajor {
			count, length = length, count
		}
		extent, stride := f.rules.Array(f.rules.Vector(uint64(analysis.Bytes(t.Component())), length), count)
		got = fit{extent, stride == uint64(t.Declared.Stride), t.Declared.RowMajor, !t.Declared.RowMajor}
	case analysis.Array:
		if got = f.fit(t.Elem); got.ok {
			extent, stride := f.rules.Array(got.Extent, uint64(t.Len))
			got.Extent, got.ok = extent, stride == uint64(t.Stride)
		}
	case analysis.Struct:
		got = f.fitStruct(t)
	}
	f.known[t] = got
	return got
}

// fitStruct demands that a struct's matrices agree, since only a block's member can say row_major.
func (f *fitter) fitStruct(t *analysis.Type) (got fit) {
	s := rules.Struct{Rules: f.rules}
	for _, member := range t.Members {
		part := f.fit(member.Type)
		if !part.ok || s.Add(part.Extent) != uint64(member.Offset) {
			return fit{}
		}
		got.rowMajor, got.columnMajor = got.rowMajor || part.rowMajor, got.columnMajor || part.columnMajor
	}
	got.Extent, got.ok = s.Extent(), !got.rowMajor || !got.columnMajor
	return got
}

// misfitsToWords turns the buffers whose layout GLSL cannot state into arrays of words.
func (w *writer) misfitsToWords(m *ir.Module) error {
	var info *analysis.Info
	var misfits []ir.ID
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) != grammar.OpVariable || !legalize.IsBufferClass(m.StorageClass(m.Type(id))) {
			continue
		}
		if info == nil {
			info = analysis.New(m)
		}
		v := info.Variable(id)
		if _, fits := w.pack(v.Type, v.Descriptor == analysis.DescriptorUniformBuffer); !fits {
			misfits = append(misfits, id)
		}
	}
	return legalize.BuffersToWords(m, misfits)
}
