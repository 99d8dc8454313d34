package spirv

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// annotations lists the names and decorations of the value and of its members.
func (v Value) annotations() []ir.ID {
	if v.b == nil {
		return nil
	}
	return slices.DeleteFunc(v.b.users(v.resolved()), func(user ir.ID) bool { return !v.b.annotates(user, v.resolved()) })
}

func (b *Builder) annotates(user, target ir.ID) bool {
	section := ir.SectionOf(b.m.Op(user))
	return (section == ir.Names || section == ir.Annotations) && b.m.Arg(user, 0) == target
}

func (v Value) removeAnnotations(matches func(ir.ID) bool) {
	for _, id := range v.annotations() {
		if v.b.working() && matches(id) {
			v.b.unlink(id)
		}
	}
}

// wholeValue stands where a member's index could.
const wholeValue = -1

// decorates returns the parameters of an annotation, if it is a decoration of that kind and member.
func (b *Builder) decorates(id ir.ID, member int64, kind DecorationKind) (parameters []ir.Word, ok bool) {
	args, at := b.m.Args(id), slices.Index(b.m.Kinds(id), grammar.KindDecoration)
	if at < 0 || DecorationKind(args[at]) != kind || at == 1 != (member == wholeValue) || at > 1 && int64(args[1]) != member {
		return nil, false
	}
	return args[at+1:], true
}

// mayRepeat reports whether one target can have several decorations of the kind.
func mayRepeat(kind DecorationKind) bool {
	switch kind {
	case DecorationKindUserSemantic, DecorationKindFuncParamAttr, DecorationKindCacheControlLoadINTEL, DecorationKindCacheControlStoreINTEL:
		return true
	}
	return false
}

// Decorate adds decorations, each in place of any of its kind, unless that kind may repeat.
//
// An array or pointer type that may be shared takes none: give them to [Builder.TypeArray] and its kin.
func (v Value) Decorate(decorations ...Decoration) Value {
	for _, d := range decorations {
		switch v.Op() {
		case OpTypeArray, OpTypeRuntimeArray, OpTypePointer, OpTypeUntypedPointerKHR:
			if v.b.node(v.resolved()).shared {
				v.b.failf("every equal type is this same one; pass the decorations to %s to get a type of its own", v.Op().String()[2:])
			}
		}
		v.makeRoom(wholeValue, d)
		v.b.Decorate(v, d)
	}
	return v
}

// DecorateMember is Decorate for a member of a struct type.
func (v Value) DecorateMember(member uint32, decorations ...Decoration) Value {
	if v.b.working() && (v.Op() != OpTypeStruct || int64(member) >= int64(len(v.b.m.Args(v.resolved())))) {
		v.b.failf("the %v has no member %d", v.Op(), member)
	}
	for _, d := range decorations {
		v.makeRoom(int64(member), d)
		v.b.MemberDecorate(v, member, d)
	}
	return v
}

func (v Value) makeRoom(member int64, d Decoration) {
	if len(d.list) == 1 && !mayRepeat(DecorationKind(d.list[0].value)) {
		v.undecorate(member, DecorationKind(d.list[0].value))
	}
}

// Undecorate removes the decorations of a kind.
func (v Value) Undecorate(kind DecorationKind) Value { return v.undecorate(wholeValue, kind) }

// UndecorateMember is Undecorate for a member of a struct type.
func (v Value) UndecorateMember(member uint32, kind DecorationKind) Value {
	return v.undecorate(int64(member), kind)
}

func (v Value) undecorate(member int64, kind DecorationKind) Value {
	v.removeAnnotations(func(id ir.ID) bool {
		_, ok := v.b.decorates(id, member, kind)
		return ok
	})
	return v
}

// Decoration reports whether the value has a decoration of the kind, and its first parameter if
// that is a number or an enumerant. For other parameters, find the instruction among the [Value.Users].
func (v Value) Decoration(kind DecorationKind) (parameter uint32, found bool) {
	return v.decoration(wholeValue, kind)
}

// MemberDecoration is Decoration for a member of a struct type.
func (v Value) MemberDecoration(member uint32, kind DecorationKind) (parameter uint32, found bool) {
	return v.decoration(int64(member), kind)
}

func (v Value) decoration(member int64, kind DecorationKind) (parameter uint32, found bool) {
	for _, id := range v.annotations() {
		if parameters, ok := v.b.decorates(id, member, kind); ok {
			if op := v.b.m.Op(id); len(parameters) > 0 && (op == grammar.OpDecorate || op == grammar.OpMemberDecorate) {
				parameter = uint32(parameters[0])
			}
			return parameter, true
		}
	}
	return 0, false
}
