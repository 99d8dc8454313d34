package bindings

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goshade/goshade/translate/host"
)

// Translation is one entry point of a shader in another language.
type Translation struct {
	Text []byte
	Map  host.Map
}

// translation declares a translation's text, and a constant for each name and slot in it.
func (g *generator) translation(t Translation, oneOfSeveral bool) {
	name := g.prefix
	if oneOfSeveral {
		name += exported(t.Map.Entry.Source, "Entry")
	}
	name = g.names.claim(name + strings.ToUpper(t.Map.Target))
	fmt.Fprintf(&g.modules, "\n// %s is the shader in %s.\nconst %[1]s = %[3]s\n", name, t.Map.Target, literal(string(t.Text)))

	group := constants{g: g}
	group.addText(name+"EntryPoint", t.Map.Entry.Name)
	for _, r := range t.Map.Resources {
		own := name + exported(r.Source, exported(r.Name, "Resource"))
		group.addText(own+"Name", r.Name)
		group.addSlot(own, r.Slot, r.Class)
		for _, uniform := range r.Uniforms {
			group.add(name+exported(uniform.Name, "Uniform")+"Offset", uniform.Offset, "of the uniform "+printable(uniform.Name))
		}
	}
	for direction, variables := range [...][]host.Variable{t.Map.Inputs, t.Map.Outputs} {
		for _, v := range variables {
			own := name + directed([...]string{"In", "Out"}[direction], exported(v.Source, exported(v.Name, "Variable")))
			group.addText(own+"Name", v.Name)
			group.addText(own+"Semantic", v.Semantic)
		}
	}
	for _, c := range t.Map.Constants {
		own := name + exported(c.Source, "Constant"+strconv.Itoa(int(c.ID)))
		group.addText(own+"Name", c.Name)
		group.addText(own+"Macro", c.Macro)
	}
	for _, extra := range t.Map.Extras {
		own := name + exported(extra.Of, "") + exported(string(extra.Kind), "Extra")
		group.addText(own+"Name", extra.Name)
		group.addSlot(own, extra.Slot, extra.Class)
		group.add(own+"Offset", extra.Offset, "the host must supply this")
	}
	group.flush("The names and slots in " + name + ".")
}

func (c *constants) addText(name, text string) {
	if text != "" {
		c.add(name, strconv.Quote(text), "")
	}
}

func (c *constants) addSlot(name string, slot *host.Slot, class string) {
	if slot != nil {
		c.add(name+"Group", slot.Group, "")
		c.add(name+"Index", slot.Index, printable(class))
	}
}

// literal spells a text in Go, line by line if a raw string can hold it.
func literal(text string) string {
	for line := range strings.SplitSeq(text, "\n") {
		if !strconv.CanBackquote(line) {
			return strconv.Quote(text)
		}
	}
	return "`" + text + "`"
}
