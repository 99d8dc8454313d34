package indexer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/check"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/spv/layout"
)

// declare spells a name with its type.
func (b *builder) declare(typ types.Type, name string) string {
	if typ == types.Invalid {
		return name
	}
	base, dims, isArray := strings.Cut(b.Types.Name(typ), "[")
	if isArray {
		name += "[" + dims
	}
	return strings.TrimSpace(base + " " + name)
}

func (b *builder) qualified(q *types.Qualifiers, typ types.Type, name string) string {
	words := check.Words(q.Flags)
	if q.Storage > types.ParamIn {
		words = append(words, q.Storage.String())
	}
	if b.IsES() && q.Precision != types.NoPrecision {
		words = append(words, [...]string{types.Low: "lowp", types.Medium: "mediump", types.High: "highp"}[q.Precision])
	}
	return strings.Join(append(words, b.declare(typ, name)), " ")
}

func (b *builder) describeVariable(s *index.Symbol, v *program.Variable) {
	switch s.ReadOnly = isReadOnly(&v.Qualifiers); {
	case isParameter(v):
		s.Kind = index.Parameter
	case v.IsConstant():
		s.Kind = index.Constant
	}
	s.Declaration = func() string {
		text := b.qualified(&v.Qualifiers, v.Type, s.Name)
		if v.Flags.Has(types.Const) && v.Init.Kind == program.Constant {
			text += " = " + b.format(v.Type, b.Value(&v.Init))
		}
		return text
	}
	s.Details = func() []string {
		details := b.numbers(&v.Qualifiers)
		if base := b.Types.Base(v.Type); b.Types.IsBlock(base) {
			details = append(details, b.size(base)...)
		}
		return details
	}
}

// format spells a constant, and leaves out the end of a long one.
func (b *builder) format(typ types.Type, components []uint64) string {
	const longest = 120
	if typ.IsScalar() {
		text := typ.Scalar().Format(components[0])
		if typ.Scalar().IsFloat() && strings.Trim(text, "-0123456789") == "" {
			text += ".0"
		}
		return text
	}
	text := b.Types.Name(typ) + "("
	for i := 0; i < b.PartCount(typ) && len(components) > 0; i++ {
		if i > 0 {
			text += ", "
		}
		if len(text) > longest {
			return text + "...)"
		}
		part := b.PartType(typ, i)
		count := min(int(b.Types.Summary(part).Components), len(components))
		text, components = text+b.format(part, components[:count]), components[count:]
	}
	return text + ")"
}

var numberedLayouts = [...]struct {
	id   types.LayoutID
	name string
}{
	{types.Set, "set"}, {types.Binding, "binding"}, {types.Location, "location"}, {types.Component, "component"},
	{types.InputAttachment, "input attachment"}, {types.ConstantID, "specialization constant"},
}

// numbers says where a program finds a variable or a block.
func (b *builder) numbers(q *types.Qualifiers) []string {
	var parts []string
	for _, row := range numberedLayouts {
		value, found := q.Layout.Get(row.id)
		if found || row.id == types.Set && q.Layout.Has(types.Binding) && b.Rules == dialect.Vulkan {
			parts = append(parts, fmt.Sprint(row.name, " ", value))
		}
	}
	if q.Layout.Has(types.PushConstant) {
		parts = append(parts, "push constants")
	}
	if parts == nil {
		return nil
	}
	return []string{strings.Join(parts, ", ")}
}

// hasOffsets reports whether the language says where a block's members lie.
func hasOffsets(block *types.Struct) bool {
	return block.Block.Arrangement().Rules != layout.None && block.Block.Layout.Value(types.Packing) < types.PackingShared &&
		block.Content&types.HoldsOpaque == 0
}

func (b *builder) size(block types.Type) []string {
	if s := b.Types.Struct(block); hasOffsets(s) {
		return []string{fmt.Sprintf("size %d (%v)", b.Types.MembersEnd(block), s.Block.Arrangement().Rules)}
	}
	return nil
}

func (b *builder) describeMember(s *index.Symbol, m *types.Member) {
	s.Kind, s.ReadOnly = index.Member, isReadOnly(&m.Qualifiers)
	s.Declaration = func() string { return b.qualified(&m.Qualifiers, m.Type, s.Name) }
	s.Details = func() []string {
		details := b.numbers(&m.Qualifiers)
		b.eachLaidOut(func(typ types.Type, a types.Arrangement) {
			owner := b.Types.Struct(typ)
			for i := range owner.Members {
				if &owner.Members[i] == m {
					details = slices.Concat(details, []string{b.placement(typ, i, a)}, b.numbers(&owner.Block))
				}
			}
		})
		return slices.Compact(details)
	}
}

func (b *builder) placement(owner types.Type, n int, a types.Arrangement) string {
	m := &b.Members(owner)[n]
	extent, stride := b.Types.Extent(m.Type, a.Of(m))
	text := fmt.Sprint("offset ", b.Types.StructLayout(owner, a).Offsets[n])
	if !b.Types.IsUnsized(m.Type) {
		text += fmt.Sprint(", size ", extent.Size)
	}
	if stride != 0 {
		text += fmt.Sprint(", stride ", stride)
	}
	return fmt.Sprintf("%s (%v)", text, a.Rules)
}

// eachLaidOut visits each block whose members have offsets, and each struct in one, once for each way that it lies.
func (b *builder) eachLaidOut(visit func(types.Type, types.Arrangement)) {
	type laidOut struct {
		types.Type
		types.Arrangement
	}
	seen := map[laidOut]bool{}
	var walk func(types.Type, types.Arrangement)
	walk = func(typ types.Type, a types.Arrangement) {
		if typ = b.Types.Base(typ); typ.IsStruct() && !seen[laidOut{typ, a}] {
			seen[laidOut{typ, a}] = true
			visit(typ, a)
			for members, i := b.Members(typ), 0; i < len(members); i++ {
				walk(members[i].Type, a.Of(&members[i]))
			}
		}
	}
	for _, block := range b.blocks {
		if s := b.Types.Struct(block); hasOffsets(s) {
			walk(block, s.Block.Arrangement())
		}
	}
}

func (b *builder) describeType(s *index.Symbol, typ types.Type) {
	if typ = b.structOf(typ); typ == types.Invalid {
		*s = *index.Word(s.Name, index.Type)
		return
	}
	declared := b.Types.Struct(typ)
	if s.Kind = index.Struct; declared.IsBlock() {
		b.blocks = append(b.blocks, typ)
		s.Declaration = func() string { return declared.Block.Storage.String() + " " + s.Name + " " + b.body(declared) }
		s.Details = func() []string { return append(b.numbers(&declared.Block), b.size(typ)...) }
		return
	}
	s.Declaration = func() string { return "struct " + s.Name + " " + b.body(declared) }
	s.Overloads = func() []index.Signature { return []index.Signature{{Head: s.Name, Params: b.fields(declared)}} }
	s.Details = func() (details []string) {
		b.eachLaidOut(func(other types.Type, a types.Arrangement) {
			if other == typ {
				extent := b.Types.StructLayout(typ, a).Extent
				details = append(details, fmt.Sprintf("size %d, alignment %d (%v)", extent.Size, extent.Align, a.Rules))
			}
		})
		return slices.Compact(details)
	}
}

func (b *builder) fields(s *types.Struct) (fields []string) {
	for i := range s.Members {
		fields = append(fields, b.declare(s.Members[i].Type, s.Members[i].Name))
	}
	return fields
}

func (b *builder) body(s *types.Struct) string { return index.Body(b.fields(s), ";") }

func (b *builder) describeFunction(s *index.Symbol, f *program.Function) {
	s.Kind = index.Function
	s.SetSignature(func() index.Signature {
		signature := index.Signature{Head: b.Types.Name(f.Result) + " " + f.Name}
		for _, p := range f.Params {
			signature.Params = append(signature.Params, cmp.Or(b.qualified(&p.Qualifiers, p.Type, p.Name), "?"))
		}
		return signature
	})
}
