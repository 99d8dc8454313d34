package graph

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
	"github.com/goshade/goshade/spirv"
)

// Edit is one change.
type Edit struct {
	Action string `json:"action"` // set, connect, delete or add
	// Node is the one to change. One that is added takes it as its first input, if it can; it may be a function then.
	Node     ir.ID  `json:"node"`
	Input    int    `json:"input"`
	Source   ir.ID  `json:"source"`   // to connect
	Numbers  string `json:"numbers"`  // to set, with commas between
	Operator string `json:"operator"` // to add
}

// Apply returns a valid module with the edit made, and the node that is then of interest.
func Apply(m *ir.Module, edit Edit) (*ir.Module, ir.ID, error) {
	if placeOf(m, edit.Node).f == nil {
		return nil, 0, errors.New("there is no such node")
	}
	e, node := Open(m), edit.Node
	var err error
	switch edit.Action {
	case "set", "connect":
		err = e.rewire(edit)
	case "delete":
		node, err = 0, e.delete(edit.Node)
	case "add":
		err = e.add(edit)
	default:
		err = fmt.Errorf("unknown action %q", edit.Action)
	}
	if err != nil {
		return nil, 0, err
	}
	edited, err := e.Close()
	if err != nil {
		return nil, 0, err
	}
	if edit.Action == "add" {
		node = slices.Max(orderOf(placeOf(edited, edit.Node).f))
	}
	if err = check(edited); err != nil && edit.Action == "connect" {
		edited, err = e.reorder(edited, edit, err)
	}
	return edited, node, err
}

func check(m *ir.Module) error { return validate.Module(m, validate.Permissive(target.Any)) }

// reorder looks for an order of the nodes in which a new wire is valid.
func (e *Editor) reorder(m *ir.Module, edit Edit, refusal error) (*ir.Module, error) {
	for _, mend := range [...]func(m *ir.Module, source, user ir.ID) bool{sink, hoist} {
		if twin := m.Clone(); mend(twin, edit.Source, edit.Node) && check(twin) == nil {
			return twin, nil
		}
	}
	if !strings.Contains(refusal.Error(), "dominate") && !strings.Contains(refusal.Error(), "defin") {
		return nil, refusal
	}
	return nil, errors.New("that value is not known there: it depends on this node, or is computed only later or in another branch")
}

func (e *Editor) typeName(value ir.ID) string {
	return reflection.TypeName(e.m, analysis.New(e.m).TypeOf(value))
}

func (e *Editor) rewire(edit Edit) (err error) {
	inputs := inputsOf(e.m, edit.Node)
	if edit.Input < 0 || edit.Input >= len(inputs) {
		return errors.New("the node has no such input")
	}
	input, value := inputs[edit.Input], e.Value(edit.Source)
	switch {
	case edit.Action == "set":
		value, err = e.parseConstant(e.m.Type(input.value), edit.Numbers)
	case placeOf(e.m, edit.Source).f != placeOf(e.m, edit.Node).f || e.m.Type(edit.Source) == 0 || e.m.Op(edit.Source) == grammar.OpFunction:
		err = errors.New("that node gives no value in this function")
	case e.m.Type(edit.Source) != e.m.Type(input.value):
		err = fmt.Errorf("that input takes %s, but the value is %s", e.typeName(input.value), e.typeName(edit.Source))
	}
	if err == nil {
		e.Value(edit.Node).SetOperand(input.operand, value)
	}
	return err
}

// parseConstant reads a number for each component, or one for all.
func (e *Editor) parseConstant(typ ir.ID, text string) (spirv.Value, error) {
	m, words := e.m, strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	count := m.Components(typ)
	if !isPlain(m, typ) || len(words) != 1 && len(words) != count {
		return spirv.Value{}, fmt.Errorf("that input takes %s", reflection.TypeName(m, analysis.New(m).Type(typ)))
	}
	parts := make([]spirv.Value, count)
	for i := range parts {
		var err error
		if parts[i], err = e.parseNumber(m.Scalar(typ), words[i%len(words)]); err != nil {
			return spirv.Value{}, fmt.Errorf("%q is not a %s", words[i%len(words)], reflection.TypeName(m, analysis.New(m).Type(m.Scalar(typ))))
		}
	}
	if count == 1 {
		return parts[0], nil
	}
	return e.ConstantComposite(e.Value(typ), parts...), nil
}

// isPlain reports whether a type is a number, a Boolean or a vector.
func isPlain(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) != grammar.OpTypeMatrix && (m.Width(typ) != 0 || m.IsBool(typ))
}

func (e *Editor) parseNumber(typ ir.ID, word string) (spirv.Value, error) {
	switch m := e.m; {
	case m.IsBool(typ):
		value, err := strconv.ParseBool(word)
		return e.Bool(value), err
	case m.IsFloat(typ):
		value, err := strconv.ParseFloat(word, max(m.Width(typ), 32))
		return e.FloatOf(e.Value(typ), value), err
	case m.IsSigned(typ):
		value, err := strconv.ParseInt(word, 0, m.Width(typ))
		return e.IntOf(e.Value(typ), value), err
	default:
		value, err := strconv.ParseUint(word, 0, m.Width(typ))
		return e.Constant(e.Value(typ), value), err
	}
}

// delete joins a node's users to its first input of the same type, or else gives them zero.
func (e *Editor) delete(node ir.ID) error {
	m, typ := e.m, e.m.Type(node)
	switch op := m.Op(node); {
	case ir.IsTerminator(op) || op == grammar.OpFunctionParameter || op == grammar.OpFunction:
		return errors.New("a parameter, a condition or a return cannot be deleted")
	case m.Pointee(typ) != 0 || analysis.New(m).TypeOf(node) != nil && analysis.New(m).TypeOf(node).IsOpaque():
		return errors.New("a reference or a texture cannot be deleted; delete what uses it")
	case typ != 0 && m.Op(typ) != grammar.OpTypeVoid:
		inputs := inputsOf(m, node)
		at := slices.IndexFunc(inputs, func(in input) bool { return m.Type(in.value) == typ })
		if at >= 0 {
			e.Value(node).ReplaceUses(e.Value(inputs[at].value))
		} else {
			e.Value(node).ReplaceUses(e.ConstantNull(e.Value(typ)))
		}
	}
	e.Value(node).Remove()
	return nil
}
