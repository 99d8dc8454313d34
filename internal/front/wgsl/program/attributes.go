package program

import (
	"iter"

	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// Attribute is a kind of attribute.
type Attribute uint8

// The attributes. Those up to Size have a number.
const (
	Align Attribute = iota
	Binding
	BlendSrc
	Group
	ID
	Location
	Size
	BuiltinValue
	Interpolate
	Invariant
	MustUse
	Diagnostic
	WorkgroupSize
	Vertex
	Fragment
	Compute
	NumAttributes
)

// Interpolation is the first argument of @interpolate.
type Interpolation uint8

// The kinds of interpolation.
const (
	Perspective Interpolation = iota
	Linear
	Flat
)

// Sampling is the second argument of @interpolate.
type Sampling uint8

// The kinds of sampling.
const (
	Center Sampling = iota
	Centroid
	Sample
	First
	Either
)

// DepthMode is the second argument of @builtin(frag_depth).
type DepthMode uint8

// The depth modes.
const (
	AnyDepth DepthMode = iota
	LessDepth
	GreaterDepth
)

// Attributes holds those of one declaration.
type Attributes struct {
	Nodes         [NumAttributes]syntax.ID // zero for one that is absent
	Numbers       [Size + 1]uint32
	Builtin       builtin.Value
	Interpolation Interpolation
	Sampling      Sampling
	Depth         DepthMode
	Broken        bool // one of them has an error
}

// Has reports whether the attribute is there.
func (a *Attributes) Has(attribute Attribute) bool { return a.Nodes[attribute] != 0 }

// StageVariables yields the inputs or outputs that an entry point's parameter or result stands
// for: itself or, if it is a struct, the declarations of its members.
func (p *Program) StageVariables(decl syntax.ID) iter.Seq[syntax.ID] {
	return func(yield func(syntax.ID) bool) {
		typ := p.Info(decl).Type
		if typ.Kind() != types.Struct {
			yield(decl)
			return
		}
		for _, member := range p.Types.Members(typ) {
			if !yield(syntax.ID(member.Declaration)) {
				return
			}
		}
	}
}

// Walker finds what a function uses, directly or through calls. The zero value is ready.
type Walker struct {
	seen  []uint32 // by node: the last walk that met it
	walks uint32
	found []syntax.ID
}

// Reach returns the function itself, and each function and module-scope variable that it reaches,
// in the order in which they are first named. The list is valid until the next call.
func (w *Walker) Reach(p *Program, function syntax.ID) []syntax.ID {
	if len(w.seen) < len(p.Nodes) {
		w.seen, w.walks = make([]uint32, cap(p.Nodes)), 0
	}
	w.walks++
	w.found = w.found[:0]
	w.visit(p, function)
	return w.found
}

func (w *Walker) visit(p *Program, id syntax.ID) {
	if w.seen[id], w.found = w.walks, append(w.found, id); p.Info(id).Class != Declared {
		return
	}
	f := p.Function(id)
	for _, use := range p.Uses[f.FirstUse:f.EndUse] {
		if w.seen[use] != w.walks {
			w.visit(p, use)
		}
	}
}
