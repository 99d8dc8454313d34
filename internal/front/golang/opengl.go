package golang

import (
	"go/ast"
	"math"
	"strconv"

	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

func (c *compiler) forOpenGL() bool { return c.Target.API == target.OpenGL }

// bindingRange is how many sets, and bindings in a set, the tags of all the user's structs count up to.
// So it is the same for every stage, even if they are compiled apart.
type bindingRange struct{ sets, bindings uint32 }

func (c *compiler) bindingRange() bindingRange {
	if c.tagged != (bindingRange{}) {
		return c.tagged
	}
	c.tagged.sets = 1
	for _, file := range c.syntax {
		ast.Inspect(file, func(node ast.Node) bool {
			if field, ok := node.(*ast.Field); ok && field.Tag != nil {
				text, _ := strconv.Unquote(field.Tag.Value)
				tag := settings{words: tagWords(text)}
				c.tagged = bindingRange{max(c.tagged.sets, countUpTo(tag, "set")), max(c.tagged.bindings, countUpTo(tag, "binding"))}
			}
			return true
		})
	}
	return c.tagged
}

func countUpTo(tag settings, key string) uint32 {
	text, _ := tag.text(key)
	if number, err := strconv.ParseUint(text, 10, 31); err == nil {
		return uint32(number) + 1
	}
	return 0
}

// flatBinding numbers the sets' bindings one after another, since OpenGL has no sets.
func (c *compiler) flatBinding(set, binding uint32, pos span) ir.Word {
	flat := uint64(set)*uint64(c.bindingRange().bindings) + uint64(binding)
	if flat > math.MaxInt32 {
		c.fail(pos, "OpenGL has no descriptor sets, and the sets and bindings are too high to be numbered one after another")
	}
	return ir.Word(flat)
}
