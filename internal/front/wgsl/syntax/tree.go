// Package syntax reads WGSL text into a tree, and binds each identifier to its declaration.
//
// The tree is whole even for text with errors: what could not be read is left out, and the
// declaration or statement around it is marked Broken.
package syntax

import (
	"iter"

	"github.com/goshade/goshade/internal/base/diag"
)

// ID names a node of a Tree. Zero is none.
type ID uint32

// Kind is a kind of node.
type Kind uint8

// The kinds of node, with the fields that each uses. A list is its first node, linked by Next.
const (
	None Kind = iota

	// Expressions. A type is an expression too.
	Ident    // Name<A...>; B is the declaration, or zero if the source has none
	IntLit   // the text is the node's range
	FloatLit // likewise
	BoolLit  // Op is True or False
	Paren    // (A)
	Unary    // Op A
	Binary   // A Op B
	Index    // A[B]
	Select   // A.Name
	Call     // A(B...), where A is an Ident

	// Declarations. All have a Name.
	Var      // var<C...> Name: A = B
	Let      // let Name: A = B
	Const    // const Name: A = B
	Override // override Name: A = B
	Alias    // alias Name = A
	Struct   // struct Name { A... }
	Member   // Name: A
	Function // fn Name(A...) -> B C, where B is a Result; C is zero if a library supplies the body
	Param    // Name: A

	Result // the type A, with its attributes

	// Statements.
	Block      // { A... }
	Assign     // A = B, or A Op= B; A is zero for _
	Increment  // A++ or A--; Op is Plus or Minus
	CallStmt   // A
	If         // if A B else C, where C is a Block or an If
	Switch     // switch A B, where B is a Block of Cases
	Case       // case A...: B
	Default    // among the selectors of a Case
	Loop       // loop D
	For        // for (A; B; C) D
	While      // while B D
	Continuing // continuing A, last in the Block of a Loop
	Break
	BreakIf // break if A
	Continue
	Return // return A
	Discard
	Assert // const_assert A

	Attribute  // @Name(A...)
	Word       // a Name that is not looked up, such as that of an extension; A is the part after a dot
	Enable     // enable A...
	Requires   // requires A...
	Diagnostic // diagnostic(A...): a severity and a rule
)

// IsExpression reports whether nodes of the kind are expressions.
func (k Kind) IsExpression() bool { return k >= Ident && k <= Call }

// IsDeclaration reports whether nodes of the kind declare a name.
func (k Kind) IsDeclaration() bool { return k >= Var && k <= Param }

// Flags say more about a node.
type Flags uint8

// The flags.
const (
	Broken  Flags = 1 << iota // it has a syntax error, or is part of a cycle; for a function, outside its body
	Global                    // it is declared at module scope
	Damaged                   // it is a function with a syntax error in its body
)

// Node is a piece of the source.
type Node struct {
	Kind  Kind
	Op    Token
	Flags Flags
	// The node's text is from Start to End, without its attributes. Pos is its name or operator.
	Start, Pos, End diag.Pos
	Name            Name
	A, B, C, D      ID
	Attributes      ID
	Next            ID
}

// Tree is a parsed source.
type Tree struct {
	// Nodes is indexed by ID. A statement or declaration comes before everything in it.
	Nodes []Node
	// Directives lists the enable, requires and diagnostic directives.
	Directives ID
	// Decls holds the module-scope declarations and assertions, in the order of the source.
	Decls []ID
	// Ordered holds the same, each after those that it refers to.
	Ordered []ID
	// Unread holds the statements and declarations with syntax errors, of which a part may have no nodes.
	Unread []diag.Range

	text  string
	base  diag.Pos
	names names
}

// Node returns a node. That of ID zero has the kind None.
func (t *Tree) Node(id ID) *Node { return &t.Nodes[id] }

func (t *Tree) add() (ID, *Node) {
	id := len(t.Nodes)
	t.Nodes = append(t.Nodes, Node{})
	return ID(id), &t.Nodes[id]
}

// Kind returns a node's kind.
func (t *Tree) Kind(id ID) Kind { return t.Nodes[id].Kind }

// NumNames is one more than the highest Name: the length of a side table.
func (t *Tree) NumNames() int { return len(t.names.words) }

// Spelling returns the text of a name.
func (t *Tree) Spelling(name Name) string { return t.names.words[name].text }

// IsUnread reports whether a name is in text that has a syntax error, and so may have been declared there.
func (t *Tree) IsUnread(name Name) bool { return t.names.words[name].unread }

// NameOf returns the text of a node's name.
func (t *Tree) NameOf(id ID) string { return t.Spelling(t.Nodes[id].Name) }

// Range returns where a node's text is.
func (t *Tree) Range(id ID) diag.Range {
	return diag.Range{Start: t.Nodes[id].Start, End: t.Nodes[id].End}
}

// NameRange returns where a node's name is.
func (t *Tree) NameRange(id ID) diag.Range {
	pos := t.Nodes[id].Pos
	return diag.Range{Start: pos, End: pos + diag.Pos(len(t.NameOf(id)))}
}

// Text returns a node's text.
func (t *Tree) Text(id ID) string { return t.between(t.Nodes[id].Start, t.Nodes[id].End) }

// Source returns the whole text.
func (t *Tree) Source() string { return t.text }

// Start returns the position of the text's first byte.
func (t *Tree) Start() diag.Pos { return t.base }

func (t *Tree) between(start, end diag.Pos) string { return t.text[start-t.base : end-t.base] }

// List yields the nodes of the list that starts at first.
func (t *Tree) List(first ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := first; id != 0 && yield(id); id = t.Nodes[id].Next {
		}
	}
}

// Count returns the length of a list.
func (t *Tree) Count(first ID) int {
	n := 0
	for ; first != 0; first = t.Nodes[first].Next {
		n++
	}
	return n
}

// Within yields every node inside a statement or a declaration, in no particular order.
func (t *Tree) Within(outer ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		end := t.Nodes[outer].End
		for id := outer + 1; int(id) < len(t.Nodes) && t.Nodes[id].Start < end && yield(id); id++ {
		}
	}
}

// Unparen returns an expression without the parentheses around it.
func (t *Tree) Unparen(id ID) ID {
	for t.Nodes[id].Kind == Paren {
		id = t.Nodes[id].A
	}
	return id
}

// Visible yields the declarations whose names can be used at a position: those at module scope,
// and then the local ones from the outermost inwards, so that a later one hides an earlier one.
func (t *Tree) Visible(pos diag.Pos) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		function := ID(0)
		for _, id := range t.Decls {
			n := t.Node(id)
			if n.Kind == Function && n.C != 0 && t.Nodes[n.C].Start < pos && pos <= n.End {
				function = id
			}
			if n.Name != 0 && !yield(id) {
				return
			}
		}
		if function != 0 {
			t.visibleIn(function, pos, yield)
		}
	}
}

func (t *Tree) visibleIn(function ID, pos diag.Pos, yield func(ID) bool) {
	var closed diag.Pos // the end of the last scope that ends before pos
	for id := range t.Within(function) {
		switch n := t.Node(id); {
		case n.End > pos || n.Start < closed:
		case n.Kind == Block || n.Kind == For:
			closed = n.End
		case n.Kind.IsDeclaration() && n.Name != 0 && !yield(id):
			return
		}
	}
}
