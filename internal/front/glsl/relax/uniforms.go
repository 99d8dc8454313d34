package relax

import (
	"math"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/layout"
)

// maxMembers is the most that SPIR-V allows a struct.
const maxMembers = 16383

// uniform is a member of the default block.
type uniform struct {
	owner *shader // of the declaration, which is the longest if they differ
	*variable
	initial string // as JSON; empty if it has none
}

func (s *shader) isLoose(v *variable) bool {
	return v.Storage == types.Uniform && !s.IsResource(v) && s.Block(v) == nil && !v.Layout.Has(types.DescriptorHeap)
}

// gatherUniforms gives every stage the same block, of the loose uniforms that any of them has.
// The built-in ones come last, so that using one moves no other.
func gatherUniforms(shaders []*shader) {
	var uniforms []uniform
	index := map[string]int{}
	for _, builtIn := range [...]bool{false, true} {
		for _, s := range shaders {
			for _, v := range s.Globals {
				if !s.isLoose(v) || (v.Builtin != nil) != builtIn {
					continue
				}
				if _, known := index[v.Name]; !known {
					index[v.Name], uniforms = len(uniforms), append(uniforms, uniform{owner: s, variable: v})
				}
				uniforms[index[v.Name]].merge(s, v)
			}
		}
	}
	if uniforms == nil {
		return
	} else if len(uniforms) > maxMembers {
		extra := uniforms[maxMembers]
		extra.owner.List.Errorf(extra.Pos, "there can be only %d loose uniforms, because they become the members of one block", maxMembers)
		return
	}
	for _, s := range shaders {
		s.declareDefaultBlock(uniforms, index)
	}
}

func (u *uniform) merge(s *shader, v *variable) {
	if s.Types.Elements(v.Type) > u.owner.Types.Elements(u.Type) {
		u.owner, u.variable = s, v
	}
	switch {
	case v.Init.Kind == program.Constant:
		text, _ := s.appendJSON(nil, v.Type, s.Value(&v.Init))
		u.initial = string(text)
	case v.Init.IsSpec():
		s.List.Errorf(v.Pos, "the initial value of the uniform '%s' cannot depend on a specialization constant", v.Name)
	}
}

func (s *shader) declareDefaultBlock(uniforms []uniform, index map[string]int) {
	q := types.Qualifiers{Storage: types.Uniform, Layout: types.Layout{{ID: types.Packing, Value: uint32(layout.Std140)}, {ID: types.Binding}}}
	block := &types.Struct{Name: reflection.DefaultBlockName, Block: q, Members: make([]types.Member, len(uniforms))}
	var own []*variable
	for _, v := range s.Globals {
		if !s.isLoose(v) {
			continue
		}
		u := &uniforms[index[v.Name]]
		if length := u.owner.Types.Length(u.Type).Value; v.Type.IsArray() && s.Types.Length(v.Type).Value != length {
			s.lengthen(v, s.withLength(v.Type, length))
		}
		own, block.Members[index[v.Name]] = append(own, v), types.Member{Pos: v.Pos, Type: v.Type}
	}
	for i, u := range uniforms {
		member := &block.Members[i]
		if member.Type == types.Invalid {
			member.Type = s.importType(&u.owner.Types, u.Type)
		}
		member.Name, member.Qualifiers = u.Name, types.Qualifiers{Storage: types.Uniform}
		if u.initial != "" {
			s.Notes = append(s.Notes, reflection.InitialNote(u.Name, u.initial))
		}
	}
	v := s.add(variable{Type: s.Types.NewStruct(block), Qualifiers: q})
	if s.Types.MembersEnd(v.Type) > math.MaxUint32 {
		s.List.Errorf(0, "the loose uniforms take more than the 4 GiB that an offset can reach")
	}
	for _, loose := range own {
		member := s.member(named(v, loose.Pos), index[loose.Name])
		member.Precision = loose.Precision
		s.substitute(loose, member)
	}
	s.Globals = slices.Insert(slices.DeleteFunc(s.Globals, s.isLoose), 0, v)
}

// importType returns a type that lies in memory as one from another shader's table does.
func (s *shader) importType(from *types.Table, typ types.Type) types.Type {
	switch {
	case typ.IsArray():
		return s.Types.ArrayOf(s.importType(from, from.Element(typ)), types.Size{Value: from.Length(typ).Value})
	case typ.IsStruct():
		copied := &types.Struct{Name: from.Struct(typ).Name}
		for _, m := range from.Struct(typ).Members {
			copied.Members = append(copied.Members, types.Member{Name: m.Name, Type: s.importType(from, m.Type)})
		}
		return s.Types.NewStruct(copied)
	case typ.IsGeneric():
		return s.Types.GenericOf(types.Generic{Kind: typ.Kind(), Component: typ.Scalar(), Params: []types.Size{{Value: from.Length(typ).Value}}})
	case !typ.IsNumeric(): // an address
		return types.Uint + types.Row
	}
	return typ
}

// appendJSON spells the value that starts the components, and returns the rest of them.
// A struct is an object, and a matrix is a list of columns.
func (s *shader) appendJSON(text []byte, typ types.Type, components []uint64) ([]byte, []uint64) {
	switch scalar := typ.Scalar(); {
	case typ.IsStruct():
		text = append(text, '{')
		for _, m := range s.Members(typ) {
			text, components = s.appendJSON(append(strconv.AppendQuote(text, m.Name), ':'), m.Type, components)
			text = append(text, ',')
		}
		text[len(text)-1] = '}'
		return text, components
	case !typ.IsScalar():
		text = append(text, '[')
		for range s.Types.Length(typ).Value {
			text, components = s.appendJSON(text, s.Types.Element(typ), components)
			text = append(text, ',')
		}
		text[len(text)-1] = ']'
		return text, components
	default:
		return scalar.AppendJSON(text, components[0]), components[1:]
	}
}
