package golang

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// operand returns an argument as an instruction takes it: a value, or a pointer for a pointer.
func (f *function) operand(arg value, pos span) ir.ID {
	if arg.t.kind == kindHandle || arg.t.kind == kindPointer {
		f.requirePresent(arg, pos)
	}
	switch {
	case arg.t.kind == kindHandle:
		return f.loadHandle(arg)
	case arg.t.kind == kindPointer && arg.t.elem.id != 0 && arg.place.root.field == nil:
		return f.pointer(arg.place)
	case arg.id == 0 || arg.t.hasString:
		f.fail(pos, "a value of type %s cannot be an instruction's operand", f.spell(arg.t.source))
	}
	return arg.id
}

// resultType returns the IR type that carries the results of a function with no body.
func (f *function) resultType(models []value, pos span) ir.ID {
	for _, model := range models {
		if model.t.id == 0 || model.t.hasString {
			f.fail(pos, "only a function with a body can return %s", f.spell(model.t.source))
		}
	}
	return f.carrier(models)
}

// callInstruction calls a function with the directive "instruction [SET] NAME [OPERAND...]".
// With no operands named, they are the parameters in order.
func (f *function) callInstruction(target *callee, args []value, pos span) []value {
	d := target.directive
	op, operands, expected, words := f.findInstruction(d)
	if f.origins[target.fn.Pkg()] == fromUser {
		f.unvouched = true
	} else if op.Info().Class == grammar.ClassNonUniform {
		f.requireSubgroups(f.nameOf(target.fn), pos)
	}
	if len(words) == 0 && len(expected) > 0 {
		for _, arg := range args {
			operands = append(operands, f.operand(arg, pos))
		}
	}
	for _, word := range words {
		kind := grammar.KindIdRef
		if len(expected) > 0 {
			kind, expected = expected[0].Kind, expected[1:]
		}
		if at := slices.IndexFunc(target.params(), func(param *types.Var) bool { return param.Name() == word }); at >= 0 {
			operands = append(operands, f.parameterOperand(args[at], kind, word, pos))
		} else {
			operands = append(operands, f.literalOperand(word, kind, d))
		}
	}
	models, result := f.resultsOf(target, pos), ir.ID(0)
	if info := op.Info(); info.HasType {
		result = f.resultType(models, pos)
	} else if info.HasResult || len(models) > 0 {
		f.fail(d.pos, "%v gives no value that a function can return", op)
	}
	id := f.b.Emit(op, result, operands...)
	if err := f.m.Malformed(id); err != nil {
		f.fail(d.pos, "%v", err)
	}
	for i, kind := range f.m.Kinds(id) {
		if kind.IsID() && (operands[i] == 0 || int(operands[i]) >= f.m.Len()) {
			f.fail(d.pos, "operand %d of %v must be a parameter", i+1, op)
		}
	}
	return f.unpack(id, models)
}

// findInstruction returns the instruction that a directive names, the operands that naming it
// takes, those that remain, and the words that remain.
func (f *function) findInstruction(d directive) (op grammar.Op, operands []ir.Word, expected []grammar.Operand, words []string) {
	if len(d.words) == 0 {
		f.fail(d.pos, "name the instruction, as in //gpu:instruction OpBitCount or //gpu:instruction GLSL.std.450 Fma")
	}
	var names []string
	if set := grammar.FindExtSet(d.words[0]); set != nil && len(d.words) > 1 {
		for i := range set.Instructions {
			if each := &set.Instructions[i]; each.Name == d.words[1] {
				return grammar.OpExtInst, []ir.Word{f.m.Import(d.words[0]), ir.Word(each.Op)}, each.Operands, d.words[2:]
			}
		}
		for i := range set.Instructions {
			names = append(names, set.Instructions[i].Name)
		}
		f.fail(d.pos, "%s has no instruction %s%s", set.Name, d.words[1], didYouMean(d.words[1], names))
	}
	all := grammar.Instructions()
	for i := range all {
		if all[i].Name == d.words[0] || slices.Contains(all[i].Aliases, d.words[0]) {
			return all[i].Op, nil, all[i].Operands, d.words[1:]
		}
	}
	for i := range all {
		names = append(names, all[i].Name)
	}
	f.fail(d.pos, "SPIR-V has no instruction %s%s", d.words[0], didYouMean(d.words[0], names))
	return 0, nil, nil, nil
}

func (f *function) parameterOperand(arg value, kind grammar.Kind, name string, pos span) ir.Word {
	id := f.operand(arg, pos)
	if kind.IsID() {
		return id
	}
	bits, known := f.m.ConstBits(id)
	if !known {
		f.fail(pos, "the argument for %s must be a constant, because the instruction takes it as a literal", name)
	}
	return ir.Word(bits)
}

// literalOperand reads a number, or enumerants joined by "|". Where an id is expected, it makes a constant.
func (f *function) literalOperand(word string, kind grammar.Kind, d directive) ir.Word {
	names := kind
	switch kind {
	case grammar.KindIdScope:
		names = grammar.KindScope
	case grammar.KindIdMemorySemantics:
		names = grammar.KindMemorySemantics
	}
	var bits uint32
	for part := range strings.SplitSeq(word, "|") {
		if enumerant := names.Named(part); enumerant != nil {
			bits |= enumerant.Value
		} else if number, err := strconv.ParseUint(part, 0, 32); err == nil {
			bits |= uint32(number)
		} else {
			f.fail(d.pos, "%s is not a parameter, a number or a name of %v", part, names)
		}
	}
	if kind.IsID() {
		return f.m.ConstUint(bits)
	}
	return ir.Word(bits)
}
