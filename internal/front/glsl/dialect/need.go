package dialect

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/front"
)

// StageSet is a set of stages, a bit for each.
type StageSet uint16

// Sets of one stage, and the groups that rules name.
const (
	InVertex StageSet = 2 << iota
	InTessControl
	InTessEvaluation
	InGeometry
	InFragment
	InCompute
	InTask
	InMesh
	InRayGeneration
	InIntersection
	InAnyHit
	InClosestHit
	InMiss
	InCallable

	InTessellation = InTessControl | InTessEvaluation
	InVertexStages = InVertex | InTessellation | InGeometry
	InWorkgroups   = InCompute | InTask | InMesh
	InRayTracing   = InRayGeneration | InIntersection | InAnyHit | InClosestHit | InMiss | InCallable
)

// Has reports whether the set holds the stage.
func (s StageSet) Has(stage front.Stage) bool { return s>>stage&1 != 0 }

func (s StageSet) String() string {
	var names []string
	for stage := range front.NumStages {
		if s.Has(stage) {
			names = append(names, stage.String())
		}
	}
	return alternatives(names, "and")
}

// RuleSet is a set of Rules, a bit for each.
type RuleSet uint8

// Sets of rules.
const (
	UnderVulkan RuleSet = 1 << iota
	UnderOpenGLSPIRV
	UnderOpenGL
	UnderRelaxed

	UnderSPIRV     = UnderVulkan | UnderOpenGLSPIRV | UnderRelaxed
	UnderAnyOpenGL = UnderOpenGLSPIRV | UnderOpenGL | UnderRelaxed
)

// Has reports whether the set holds the rules.
func (s RuleSet) Has(rules Rules) bool { return s>>rules&1 != 0 }

// Need says when a feature of the language is available. The zero value and nil mean always.
type Need struct {
	// The feature comes with version Desktop, with version ES, or with any of the
	// Extensions. A zero version means never, unless all three are empty.
	Desktop, ES uint16
	Extensions  []Extension
	// From these versions on, ES and the core profile lack it, whatever is enabled.
	DesktopRemoved, ESRemoved uint16

	Stages StageSet // empty for all
	Rules  RuleSet  // empty for all

	And *Need // must hold as well
	Or  *Need // will do instead of all the rest
}

// IsES reports whether the dialect is one of OpenGL ES.
func (d *Dialect) IsES() bool { return d.Profile == ES }

// AtLeast reports whether the version is desktop or es or later. Zero means never.
func (d *Dialect) AtLeast(desktop, es uint16) bool {
	least := d.pick(desktop, es)
	return least != 0 && d.Version >= least
}

func (d *Dialect) pick(desktop, es uint16) uint16 {
	if d.IsES() {
		return es
	}
	return desktop
}

// Meets reports whether the feature is available.
func (d *Dialect) Meets(n *Need) bool { return n == nil || d.meets(n) }

func (d *Dialect) meets(n *Need) bool {
	return d.hasVersionOrExtension(n) && d.inStage(n) && d.underRules(n) && !d.removed(n) && d.Meets(n.And) ||
		n.Or != nil && d.Meets(n.Or)
}

func (d *Dialect) inStage(n *Need) bool    { return n.Stages == 0 || n.Stages.Has(d.Stage) }
func (d *Dialect) underRules(n *Need) bool { return n.Rules == 0 || n.Rules.Has(d.Rules) }

func (d *Dialect) removed(n *Need) bool {
	return d.Profile != Compatibility && d.AtLeast(n.DesktopRemoved, n.ESRemoved)
}

func (d *Dialect) hasVersionOrExtension(n *Need) bool {
	if d.AtLeast(n.Desktop, n.ES) {
		return true
	}
	for _, e := range n.Extensions {
		if d.Enabled.Has(e) {
			return true
		}
	}
	return n.Desktop == 0 && n.ES == 0 && len(n.Extensions) == 0
}

// Explain says why a feature is unavailable, in words that follow its name.
func (d *Dialect) Explain(n *Need) string {
	switch {
	case n.Or != nil && (!d.underRules(n) || !d.inStage(n) && d.inStage(n.Or)):
		return d.Explain(n.Or)
	case d.Rules == Relaxed && !d.underRules(n) && n.Rules.Has(Vulkan):
		return "is not available in GLSL for OpenGL, which --relaxed takes"
	case !d.underRules(n):
		return "is not available " + [...]string{Vulkan: "for Vulkan", OpenGLSPIRV: "in SPIR-V for OpenGL", OpenGL: "in OpenGL", Relaxed: "for Vulkan"}[d.Rules]
	case !d.inStage(n):
		return fmt.Sprintf("is available only in %v shaders", n.Stages)
	case d.removed(n):
		return "was removed in " + d.versionName(d.pick(n.DesktopRemoved, n.ESRemoved))
	case d.hasVersionOrExtension(n):
		return d.Explain(n.And)
	}
	var ways []string
	if version := d.pick(n.Desktop, n.ES); version != 0 {
		ways = append(ways, d.versionName(version))
	}
	for _, e := range n.Extensions {
		ways = append(ways, "#extension "+e.String())
	}
	if len(ways) > 0 {
		return "needs " + alternatives(ways, "or")
	}
	if d.IsES() {
		return "is not available in OpenGL ES"
	}
	return "is available only in OpenGL ES"
}

// Remedy returns a supported extension that alone would make a feature available, or zero.
func (d *Dialect) Remedy(n *Need) Extension { return d.remedyAmong(n, n) }

func (d *Dialect) remedyAmong(part, whole *Need) Extension {
	if part == nil {
		return 0
	}
	for _, e := range part.Extensions {
		with, implied := *d, e.WithImplied()
		if with.Enabled.AddAll(&implied); d.Supports(e) && with.Meets(whole) {
			return e
		}
	}
	return cmp.Or(d.remedyAmong(part.And, whole), d.remedyAmong(part.Or, whole))
}

func (d *Dialect) versionName(version uint16) string {
	if d.IsES() && version > 100 {
		return fmt.Sprintf("#version %d es", version)
	}
	return fmt.Sprintf("#version %d", version)
}

func alternatives(list []string, conjunction string) string {
	if len(list) < 2 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:len(list)-1], ", ") + " " + conjunction + " " + list[len(list)-1]
}
