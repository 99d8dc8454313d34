package indexer

import (
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

var declarations = [...]struct {
	kind     index.Kind
	keyword  string
	readOnly bool
}{
	syntax.Var:      {index.Variable, "var", false},
	syntax.Let:      {index.Variable, "let", true},
	syntax.Const:    {index.Constant, "const", true},
	syntax.Override: {index.Constant, "override", true},
	syntax.Alias:    {index.Type, "alias", false},
	syntax.Struct:   {index.Struct, "struct", false},
	syntax.Member:   {index.Member, "", false},
	syntax.Function: {index.Function, "fn", false},
	syntax.Param:    {index.Parameter, "", true},
}

func (b *builder) describe(s *index.Symbol, id syntax.ID) {
	n := b.Node(id)
	s.Kind, s.ReadOnly = declarations[n.Kind].kind, declarations[n.Kind].readOnly
	s.Declaration = func() string { return b.declaration(id) }
	s.Details = func() []string { return b.details(id, s) }
	switch n.Kind {
	case syntax.Function:
		s.SetSignature(func() index.Signature {
			signature := index.Signature{Head: "fn " + s.Name, Params: b.fields(id)}
			if n.B != 0 {
				signature.Tail = " -> " + b.Text(b.Node(n.B).A)
			}
			return signature
		})
	case syntax.Struct:
		s.Overloads = func() []index.Signature { return []index.Signature{{Head: s.Name, Params: b.fields(id)}} }
	}
}

func (b *builder) typed(name string, typ types.Type) string {
	if typ == types.Invalid {
		return name
	}
	return name + ": " + b.Types.String(typ)
}

// fields spells the members of a struct or the parameters of a function.
func (b *builder) fields(id syntax.ID) (fields []string) {
	for field := range b.List(b.Node(id).A) {
		fields = append(fields, b.field(field))
	}
	return fields
}

// field spells a name with its type: as it is written, if it is.
func (b *builder) field(id syntax.ID) string {
	if written := b.Node(id).A; written != 0 {
		return b.NameOf(id) + ": " + b.Text(written)
	}
	return b.typed(b.NameOf(id), b.Info(id).Type)
}

func (b *builder) declaration(id syntax.ID) string {
	n, info := b.Node(id), b.Info(id)
	text := declarations[n.Kind].keyword
	switch {
	case n.Kind == syntax.Struct:
		return "struct " + b.NameOf(id) + " " + index.Body(b.fields(id), ",")
	case n.Kind == syntax.Alias:
		return "alias " + b.NameOf(id) + " = " + b.Types.String(info.Type)
	case n.Kind == syntax.Var && n.C != 0:
		var qualifiers []string
		for q := range b.List(n.C) {
			qualifiers = append(qualifiers, b.Text(q))
		}
		text += "<" + strings.Join(qualifiers, ", ") + ">"
	}
	text = strings.TrimSpace(text + " " + b.field(id))
	switch {
	case n.Kind == syntax.Const && info.Class == program.Value && info.Value != 0:
		text += " = " + b.Constants.Format(info.Operand())
	case n.Kind == syntax.Override && n.B != 0:
		text += " = " + b.Text(n.B)
	}
	return text
}

var numberedAttributes = [...]struct {
	attribute program.Attribute
	name      string
}{{program.Group, "group"}, {program.Binding, "binding"}, {program.Location, "location"}, {program.ID, "id"}}

func (b *builder) details(id syntax.ID, s *index.Symbol) (details []string) {
	n, info := b.Node(id), b.Info(id)
	if info.Class == program.Invalid {
		return nil
	}
	if n.Kind == syntax.Member || n.Kind == syntax.Param || n.Kind == syntax.Override || n.Kind == syntax.Var && !s.Local {
		var parts []string
		for _, row := range numberedAttributes {
			if a := b.AttributesOf(id); a.Has(row.attribute) {
				parts = append(parts, fmt.Sprint(row.name, " ", a.Numbers[row.attribute]))
			}
		}
		if parts != nil {
			details = append(details, strings.Join(parts, ", "))
		}
	}
	switch n.Kind {
	case syntax.Member:
		details = append(details, b.placement(id)...)
	case syntax.Struct:
		extent := b.Types.Extent(info.Type)
		details = append(details, fmt.Sprintf("size %d, alignment %d", extent.Size, extent.Align))
	}
	return details
}

func (b *builder) placement(member syntax.ID) []string {
	for _, id := range b.Decls {
		if b.Kind(id) != syntax.Struct || b.Info(id).Type.Kind() != types.Struct {
			continue
		}
		for _, m := range b.Types.Members(b.Info(id).Type) {
			if syntax.ID(m.Declaration) != member {
				continue
			}
			text := fmt.Sprint("offset ", m.Offset)
			if b.Types.Contents(m.Type)&types.HasRuntimeArray == 0 {
				text += fmt.Sprint(", size ", max(b.Types.Extent(m.Type).Size, m.Size))
			}
			if m.Type.Kind() == types.Array || m.Type.IsMatrix() {
				text += fmt.Sprint(", stride ", b.Types.Stride(m.Type))
			}
			return []string{text}
		}
	}
	return nil
}
