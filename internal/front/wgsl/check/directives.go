package check

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
)

func (c *Checker) directives() {
	var controls controlSet
	for id := range c.List(c.Directives) {
		n := c.Node(id)
		if n.Flags&syntax.Broken != 0 {
			continue
		}
		if n.Kind == syntax.Diagnostic {
			c.control(id, &controls)
			continue
		}
		for word := range c.List(n.A) {
			if n.Kind == syntax.Requires {
				c.extension(word, "language extension", builtin.LanguageExtensions[:])
			} else if i := c.extension(word, "extension", builtin.ExtensionNames[:]); i >= 0 {
				c.Enabled |= 1 << i
			}
		}
	}
}

func (c *Checker) extension(word syntax.ID, what string, known []string) int {
	name := c.Text(word)
	i := slices.Index(known, name)
	switch {
	case i >= 0:
	case slices.Contains(builtin.ExtensionNames[:], name):
		c.errorf(word, "'%s' is asked for with 'enable', not 'requires'", name)
	case slices.Contains(builtin.LanguageExtensions[:], name):
		c.errorf(word, "'%s' is asked for with 'requires', not 'enable'", name)
	default:
		c.errorf(word, "the %s '%s' is not supported", what, name)
		c.messages.DidYouMean(c.Range(word), name, slices.Values(known))
	}
	return i
}

// needs reports the first use of an extension that is not enabled.
func (c *Checker) needs(id syntax.ID, what string, extension builtin.Extension) {
	if extension&^c.Enabled == 0 || c.muted {
		return
	}
	c.Enabled |= extension
	directive := "enable " + builtin.ExtensionNames[bits.TrailingZeros8(uint8(extension))] + ";"
	c.errorf(id, "'%s' needs '%s' at the top of the file", what, directive)
	top := c.Start()
	c.messages.Offer(diag.Fix{Title: "Add '" + directive + "'", Range: diag.Range{Start: top, End: top}, Text: directive + "\n"})
}

// choice returns the place of a word among the names that it may be, or reports it and returns -1.
func (c *Checker) choice(word syntax.ID, what string, names ...string) int {
	i := slices.Index(names, c.Text(word))
	if i < 0 {
		c.errorf(word, "'%s' is not %s", c.Text(word), what)
		c.messages.DidYouMean(c.Range(word), c.Text(word), slices.Values(names))
		c.notef(word, "the choices are %s", strings.Join(names, ", "))
	}
	return i
}

// filters holds the severities of the rules that a diagnostic filter can change.
type filters struct{ derivative, subgroup program.Severity }

// controlSet holds the diagnostic controls of one place, by their rules.
type controlSet map[[2]syntax.Name]syntax.ID

// control applies a diagnostic directive or attribute.
func (c *Checker) control(id syntax.ID, earlier *controlSet) {
	level := c.Node(id).A
	if c.Count(level) != 2 {
		c.errorf(id, "a diagnostic filter takes a severity and a rule, as in diagnostic(off, derivative_uniformity)")
		return
	}
	rule := c.Node(level).Next
	severity := c.choice(level, "a severity", "error", "warning", "info", "off")
	if severity < 0 {
		return
	}
	key := [2]syntax.Name{c.Node(rule).Name, c.Node(c.Node(rule).A).Name}
	if other := (*earlier)[key]; other != 0 && (c.Kind(id) == syntax.Attribute || c.Node(c.Node(other).A).Name != c.Node(level).Name) {
		c.errorf(id, "there is already a filter here for '%s'", c.Text(rule))
		c.notef(other, "the other filter is here")
	}
	if *earlier == nil {
		*earlier = controlSet{}
	}
	(*earlier)[key] = id
	const derivative, subgroup = "derivative_uniformity", "subgroup_uniformity"
	switch name := c.NameOf(rule); {
	case key[1] != 0: // another compiler's rule
	case name == derivative:
		c.filters.derivative = program.Severity(severity)
	case name == subgroup:
		c.filters.subgroup = program.Severity(severity)
	default:
		c.messages.WarnAt(c.Range(rule), "there is no diagnostic rule '%s'", name)
		c.messages.DidYouMean(c.Range(rule), name, slices.Values([]string{derivative, subgroup}))
	}
}
