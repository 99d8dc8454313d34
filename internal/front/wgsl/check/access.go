package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// pointee returns the reference that a pointer leads to.
func (c *Checker) pointee(pointer *program.Info) program.Info {
	space, access := c.Types.Memory(pointer.Type)
	return program.Info{
		Class: program.Reference, Type: c.Types.Elem(pointer.Type), Phase: program.Runtime,
		Root: pointer.Root, Space: space, Access: access, Flags: pointer.Flags & program.Partial,
	}
}

// whole returns what an index or a selection takes a part of: for a pointer, what it points to.
func (c *Checker) whole(base syntax.ID) program.Info {
	info := c.Info(base)
	if info.Type.Kind() == types.Pointer {
		return c.pointee(info)
	}
	return *info
}

// setPart makes an expression a part of a value or a reference.
func (c *Checker) setPart(id syntax.ID, whole *program.Info, index int, phase program.Phase) {
	info := c.Info(id)
	info.Class, info.Type, info.Phase, info.Index = whole.Class, c.Types.Part(whole.Type, index), phase, uint32(index)
	switch {
	case whole.Class == program.Reference:
		if info.Root, info.Space, info.Access, info.Flags = whole.Root, whole.Space, whole.Access, program.Partial; whole.Type.IsVector() {
			info.Flags |= program.Component
		}
	case phase == program.Const:
		info.Value = c.Constants.Part(whole.Operand(), index).Value
	}
}

func (c *Checker) index(id syntax.ID) {
	base, subscript := c.Node(id).A, c.Node(id).B
	if ok := c.operand(base); !c.integer(subscript, "an index") || !ok {
		return
	}
	phase := c.Info(subscript).Phase
	if phase != program.Const && !c.convert(base, c.Types.Concrete(c.Info(base).Type)) {
		return
	}
	whole := c.whole(base)
	if !whole.Type.IsVector() && !whole.Type.IsMatrix() && whole.Type.Kind() != types.Array {
		c.errorf(base, "'%s' cannot be indexed", whole.Type)
		return
	}
	index := int64(0)
	if phase == program.Const {
		index = c.intOf(subscript)
	} else if n := c.Node(c.Unparen(base)); n.Kind == syntax.Ident && whole.Class == program.Value && !whole.Type.IsVector() {
		c.Info(n.B).Flags |= program.Indexed
	}
	if length := int64(c.Types.NumParts(whole.Type)); index < 0 || length > 0 && index >= length {
		if !c.unevaluated {
			c.errorf(subscript, "index %d is out of range for '%s'", index, whole.Type)
			return
		}
		index = 0
	}
	c.setPart(id, &whole, int(index), max(phase, whole.Phase))
}

func (c *Checker) selection(id syntax.ID) {
	base := c.Node(id).A
	if !c.operand(base) {
		return
	}
	switch whole := c.whole(base); {
	case whole.Type.IsVector():
		c.swizzle(id, &whole)
	case whole.Type.Kind() == types.Struct:
		if i := c.findMember(whole.Type, id); i >= 0 {
			c.setPart(id, &whole, i, whole.Phase)
			return
		}
		var names []string
		for _, m := range c.Types.Members(whole.Type) {
			names = append(names, m.Name)
		}
		c.errorf(id, "'%s' has no member '%s'", whole.Type, id)
		c.messages.DidYouMean(c.NameRange(id), c.NameOf(id), slices.Values(names))
	case whole.Type.Kind() == types.Array && c.NameOf(id) == "length":
		c.errorf(id, "an array has no members; arrayLength(&a) gives the length of one whose type has none")
	default:
		c.errorf(id, "'%s' has no members, so '.%s' means nothing", whole.Type, id)
	}
}

// swizzleLetters gives each letter its component, plus four times the number of its set.
var swizzleLetters = [256]uint8{'x': 4, 'y': 5, 'z': 6, 'w': 7, 'r': 8, 'g': 9, 'b': 10, 'a': 11}

// explainSwizzle says what is wrong with a swizzle, whose letters are good up to an index.
func (c *Checker) explainSwizzle(id syntax.ID, vector types.Type, i int) {
	letters := c.NameOf(id)
	letter := swizzleLetters[letters[i]]
	mixed := letter/4 != swizzleLetters[letters[0]]/4
	switch {
	case strings.Trim(letters, "xyzwrgba") != "" || !mixed && int(letter%4) >= vector.Rows():
		c.errorf(id, "'%s' has no component '%s'", vector, id)
	case mixed:
		c.errorf(id, "the swizzle '%s' must take its letters all from xyzw or all from rgba", id)
	default:
		c.errorf(id, "the swizzle '%s' has more than four components", id)
	}
}

func (c *Checker) swizzle(id syntax.ID, vector *program.Info) {
	letters := c.NameOf(id)
	var swizzle program.Swizzle
	for i := range len(letters) {
		letter := swizzleLetters[letters[i]]
		if letter == 0 || int(letter%4) >= vector.Type.Rows() || letter/4 != swizzleLetters[letters[0]]/4 || i == 4 {
			c.explainSwizzle(id, vector.Type, i)
			return
		}
		swizzle |= program.Swizzle(letter%4) << (2 * i)
	}
	if len(letters) == 1 {
		c.setPart(id, vector, int(swizzle), vector.Phase)
		return
	}
	info := c.setValue(id, types.Vector(vector.Type.Scalar(), len(letters)), vector.Phase)
	if info.Index = uint32(swizzle); vector.Class == program.Reference {
		c.accessed(c.Node(id).A, types.Read)
	} else if vector.Phase == program.Const {
		info.Value = c.shuffle(vector.Operand(), swizzle, len(letters))
	}
}

func (c *Checker) shuffle(vector constant.Operand, swizzle program.Swizzle, count int) constant.Value {
	var components [4]uint64
	for i := range count {
		components[i] = c.Constants.Components(vector)[swizzle.At(i)]
	}
	return c.Constants.Numeric(components[:count]...)
}

func (c *Checker) addressOf(id, x syntax.ID) {
	switch info := c.Info(x); {
	case info.Class != program.Reference:
		c.errorf(id, "only a variable or a part of one has an address")
		c.noteDeclaration(x)
	case info.Space == types.Handle:
		c.errorf(id, "a texture or a sampler has no address; pass it as it is")
	case info.Flags&program.Component != 0:
		c.errorf(id, "a component of a vector has no address")
	default:
		pointer := c.setValue(id, c.Types.Pointer(info.Space, info.Type, info.Access), program.Runtime)
		pointer.Root, pointer.Flags = info.Root, info.Flags&program.Partial
	}
}

// writable checks the left side of an assignment.
func (c *Checker) writable(target syntax.ID) bool {
	if !c.operand(target) {
		return false
	}
	switch info := c.Info(target); {
	case info.Class != program.Reference:
		c.explainUnassignable(target)
	case info.Access&types.Write == 0:
		c.errorf(target, "'%s' cannot be written: its %s memory is read-only", c.Text(target), info.Space)
		if info.Space == types.Storage {
			c.notef(info.Root, "declare '%s' with <storage, read_write> to write to it", info.Root)
		}
	case info.Type.Kind() == types.Atomic:
		c.errorf(target, "an atomic can be written only by a function such as atomicStore(&%s, ...)", c.Text(target))
	case c.checkContents(target, info.Type, types.Unconstructible, "what is assigned"):
		info.Flags |= program.Assigned
		c.accessed(target, types.Write)
		return true
	}
	return false
}

func (c *Checker) explainUnassignable(target syntax.ID) {
	root := c.Unparen(target)
	for ; c.Kind(root) == syntax.Index || c.Kind(root) == syntax.Select; root = c.Unparen(c.Node(root).A) {
		if base := c.Node(root).A; c.whole(base).Class == program.Reference {
			c.errorf(root, "a swizzle of several components cannot be assigned; assign each one, or the whole vector")
			return
		}
	}
	decl := c.Node(root).B
	switch {
	case c.Kind(root) != syntax.Ident:
		c.errorf(target, "only a variable or a part of one can be assigned")
	case c.Info(root).Type.Kind() == types.Pointer:
		c.errorf(root, "the pointer '%s' cannot be assigned; write to what it points to with '*%[1]s'", root)
	case c.Kind(decl) == syntax.Param:
		c.errorf(root, "the parameter '%s' cannot be assigned; copy it to a 'var'", root)
	default:
		keyword, _, _ := strings.Cut(strings.Join(strings.Fields(c.Text(decl)), " "), " ")
		c.errorf(root, "'%s' cannot be assigned, because it is declared with '%s'", root, keyword)
		c.notef(decl, "declare it with 'var' to change it")
	}
}
