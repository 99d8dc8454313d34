package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// View is one function of a module.
type View struct {
	Functions []Function `json:"functions"` // all of them
	Function  ir.ID      `json:"function"`
	Items     []Item     `json:"items"`
	Operators []string   `json:"operators"` // that can be added
}

// Function names a function.
type Function struct {
	ID   ir.ID  `json:"id"`
	Name string `json:"name"`
}

// Item is a node or, if it has frames, a branch or a loop. Items are listed in the order in which they run.
type Item struct {
	*Node
	Frames []Frame `json:"frames,omitempty"`
}

// Frame is an arm, a case or the body of a loop.
type Frame struct {
	Title string `json:"title"`
	Items []Item `json:"items"`
}

// Node is a value, or something that is done.
type Node struct {
	ID     ir.ID   `json:"id"`
	Title  string  `json:"title"`
	Name   string  `json:"name,omitempty"`
	Type   string  `json:"type,omitempty"` // empty if it gives no value
	Inputs []Input `json:"inputs"`
	Line   int     `json:"line,omitempty"`
}

// Input comes from another node, or is a constant.
type Input struct {
	Type     string `json:"type"`
	Source   ir.ID  `json:"source,omitempty"`
	Text     string `json:"text,omitempty"`     // in place of a source
	Editable bool   `json:"editable,omitempty"` // it can be set to numbers
}

// maxNodes is about what a page can lay out and a person can read.
const maxNodes = 3000

// Of describes a function. If the module has none of that id, it picks the largest.
func Of(m *ir.Module, function ir.ID) (*View, error) {
	v := viewer{m: m, info: analysis.New(m)}
	view := &View{}
	v.f = slices.MaxFunc(m.Functions, func(a, b *ir.Function) int { return cmp.Compare(len(orderOf(a)), len(orderOf(b))) })
	for _, f := range m.Functions {
		if view.Functions = append(view.Functions, Function{f.ID, v.name(f.ID)}); f.ID == function {
			v.f = f
		}
	}
	for _, o := range operators {
		view.Operators = append(view.Operators, o.name)
	}
	if view.Function = v.f.ID; len(orderOf(v.f)) > maxNodes {
		return view, nil
	}
	if err := v.regions.Build(m, v.f); err != nil {
		return nil, err
	}
	for _, param := range v.f.Params {
		view.Items = append(view.Items, Item{Node: v.node(param)})
	}
	view.Items = v.items(view.Items, v.regions.Body)
	return view, nil
}

type viewer struct {
	m       *ir.Module
	f       *ir.Function
	info    *analysis.Info
	regions flow.Regions
}

var jumps = map[flow.Jump]string{flow.Break: "break", flow.BreakLoop: "break", flow.Continue: "continue"}

func (v *viewer) items(items []Item, list []flow.Stmt) []Item {
	for _, s := range list {
		block := &v.f.Blocks[s.Block]
		switch s.Kind {
		case flow.BlockStmt:
			for _, id := range block.Insts[:flow.BodyEnd(v.m, block)] {
				if !v.isInline(id) {
					items = append(items, Item{Node: v.node(id)})
				}
			}
		case flow.ExitStmt:
			items = append(items, Item{Node: v.node(block.Terminator())})
		case flow.IfStmt:
			items = append(items, v.branch(block, v.frame("then", s.Body), v.frame("else", s.Else)))
		case flow.SwitchStmt:
			var frames []Frame
			for _, c := range s.Cases {
				title := "case " + strings.Trim(fmt.Sprint(c.Values), "[]")
				if c.Default {
					title = "default"
				}
				frames = append(frames, v.frame(title, c.Body))
			}
			items = append(items, v.branch(block, frames...))
		case flow.LoopStmt:
			items = append(items, Item{Frames: []Frame{{"loop", v.items(v.items([]Item{}, s.Body), s.Continuing)}}})
		case flow.GuardStmt:
			items = v.items(items, s.Body)
		}
	}
	return items
}

// frame says in its title where control goes from it, unless that is just onward.
func (v *viewer) frame(title string, list []flow.Stmt) Frame {
	if last := list[len(list)-1]; last.Kind == flow.EdgeStmt && jumps[last.Jump] != "" {
		title += ", " + jumps[last.Jump]
	}
	return Frame{title, v.items([]Item{}, list)}
}

func (v *viewer) branch(block *ir.Block, frames ...Frame) Item {
	isEmpty := func(f Frame) bool { return len(f.Items) == 0 && !strings.Contains(f.Title, ",") }
	return Item{Node: v.node(block.Terminator()), Frames: slices.DeleteFunc(frames, isEmpty)}
}

// input is an operand that a wire can lead to.
type input struct {
	value   ir.ID
	operand int // among those that are ids
}

func inputsOf(m *ir.Module, id ir.ID) (inputs []input) {
	operand := 0
	for _, value := range m.Refs(id) {
		if m.Type(value) != 0 && m.Op(value) != grammar.OpFunction && (operand == 0 || !isSwizzle(m, id)) {
			inputs = append(inputs, input{value, operand})
		}
		operand++
	}
	return inputs
}

// isSwizzle reports whether an instruction is a shuffle that takes nothing from its second vector.
func isSwizzle(m *ir.Module, id ir.ID) bool {
	return m.Op(id) == grammar.OpVectorShuffle && int(slices.Max(m.Args(id)[2:])) < min(m.Components(m.Type(m.Arg(id, 0))), 4)
}

// isInline reports whether a value is written out where it is used: a constant, a variable or a fixed part of one.
func (v *viewer) isInline(id ir.ID) bool {
	m := v.m
	if m.Op(id) == grammar.OpAccessChain {
		return !slices.ContainsFunc(m.Args(id), func(part ir.ID) bool { return !v.isInline(part) })
	}
	return isGlobal(m, id) || m.Op(id) == grammar.OpVariable
}

func (v *viewer) node(id ir.ID) *Node {
	n := &Node{ID: id, Title: v.title(id), Name: v.name(id), Line: v.m.Location(id).Line, Inputs: []Input{}}
	if typ := v.m.Type(id); typ != 0 && v.m.Op(typ) != grammar.OpTypeVoid {
		n.Type = v.typeName(typ)
	}
	for _, in := range inputsOf(v.m, id) {
		typ := v.m.Type(in.value)
		shown := Input{Type: v.typeName(typ), Source: in.value, Editable: isPlain(v.m, typ)}
		if v.isInline(in.value) {
			shown.Source, shown.Text = 0, v.spell(in.value)
		}
		n.Inputs = append(n.Inputs, shown)
	}
	return n
}

func (v *viewer) typeName(typ ir.ID) string {
	if pointee := v.m.Pointee(typ); pointee != 0 {
		return "&" + v.typeName(pointee)
	}
	return reflection.TypeName(v.m, v.info.Type(typ))
}

func (v *viewer) name(id ir.ID) string {
	name, _, _ := strings.Cut(v.info.Index.Name(id), "(") // a function's may have its signature
	return name
}

func (v *viewer) spell(id ir.ID) string {
	m := v.m
	if m.Op(id) == grammar.OpAccessChain {
		text, t := v.spell(m.Arg(id, 0)), v.info.TypeOf(m.Arg(id, 0)).Elem
		for _, index := range m.Args(id)[1:] {
			n, _ := v.info.Scalar(index)
			text, t = text+selector(t, int(n)), t.Part(int(n)).Type
		}
		return strings.TrimPrefix(text, ".")
	}
	if name := v.name(id); name != "" || !isPlain(m, m.Type(id)) {
		return name
	}
	var numbers []string
	for _, bits := range v.info.Value(id) {
		numbers = append(numbers, v.info.TypeOf(id).Component().Format(bits))
	}
	return strings.Join(numbers, ", ")
}

func selector(t *analysis.Type, i int) string {
	switch {
	case t.Kind == analysis.Struct:
		return "." + cmp.Or(t.Members[i].Name, fmt.Sprint(i))
	case t.Kind == analysis.Vector && i < 4:
		return "." + "xyzw"[i:i+1]
	}
	return fmt.Sprintf("[%d]", i)
}

var titles = map[grammar.Op]string{
	grammar.OpFunctionParameter: "parameter", grammar.OpPhi: "merge", grammar.OpLoad: "read", grammar.OpStore: "write",
	grammar.OpBranchConditional: "if", grammar.OpSwitch: "switch", grammar.OpReturn: "return", grammar.OpReturnValue: "return",
	grammar.OpKill: "discard", grammar.OpAccessChain: "element", grammar.OpCompositeInsert: "replace part",
	grammar.OpIAdd: "add", grammar.OpISub: "subtract", grammar.OpIMul: "multiply", grammar.OpSLessThan: "less than",
	grammar.OpConvertSToF: "to float", grammar.OpConvertUToF: "to float", grammar.OpImageSampleImplicitLod: "texture",
}

func (v *viewer) title(id ir.ID) string {
	m, op, ext := v.m, v.m.Op(id), grammar.ExtOp(0)
	switch op {
	case grammar.OpFunctionCall:
		return v.name(m.Arg(id, 0)) + "()"
	case grammar.OpCompositeConstruct:
		return v.typeName(m.Type(id))
	case grammar.OpCompositeExtract:
		return selector(v.info.TypeOf(m.Arg(id, 0)), int(m.Arg(id, 1)))
	case grammar.OpVectorShuffle:
		if isSwizzle(m, id) {
			title := "."
			for _, lane := range m.Args(id)[2:] {
				title += "xyzw"[lane : lane+1]
			}
			return title
		}
	case grammar.OpExtInst:
		ext = grammar.ExtOp(m.Arg(id, 1))
	}
	if at := slices.IndexFunc(operators, func(o operator) bool { return o.op == op && o.ext == ext }); at >= 0 {
		return operators[at].name
	}
	if op == grammar.OpExtInst && m.ExtSet(m.Arg(id, 0)).Instruction(ext) != nil {
		return m.ExtSet(m.Arg(id, 0)).Instruction(ext).Name
	}
	return cmp.Or(titles[op], strings.TrimPrefix(op.String(), "Op"))
}
