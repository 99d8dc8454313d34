package preprocess

import (
	"bytes"
	"cmp"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// readVersion settles the version and profile, and steps over the #version line if there is one.
func (p *Preprocessor) readVersion() {
	written, pos := p.versionLine()
	forced := p.options.Standard
	standard := cmp.Or(forced, written, p.options.DefaultStandard, dialect.Standard{Version: 110, Profile: dialect.Compatibility})
	if forced.Version != 0 && written.Version != 0 && forced != written {
		p.list.Warnf(pos, "the version is forced to be %v, but the source says %v", forced, written)
	}
	if err := p.options.Rules.Refuse(standard); err != nil {
		if cmp.Or(forced, written).Version == 0 {
			p.stop(pos, "the shader does not start with a #version line, and %v", err)
		}
		p.stop(pos, "%v", err)
	}
	p.result.Dialect.Version, p.result.Dialect.Profile = standard.Version, standard.Profile
	if (p.plainGL() || p.relaxed()) && standard.Profile != dialect.ES { // the one extension that starts enabled
		p.enabled.Add(dialect.ARB_texture_rectangle)
		p.result.Dialect.Enabled = p.enabled
	}
}

// versionLine returns what #version says, if the file starts with it, and where that is or should be.
func (p *Preprocessor) versionLine() (dialect.Standard, diag.Pos) {
	in := p.in
	p.skipEmptyLines()
	start, pos := in.at, in.pos()
	var word []byte
	if in.text[start] == '#' && in.startDirective() {
		word, _ = p.word()
	}
	if string(word) != "version" {
		in.at, p.result.afterVersion = start, in.file.Base
		return dialect.Standard{}, pos
	}
	p.result.HasVersion = true
	number, pos := p.word()
	profile, _ := p.word()
	standard, err := dialect.FindStandard(string(number), string(profile))
	if err != nil && p.options.Standard.Version == 0 {
		p.stop(pos, "%v", err)
	}
	p.endDirective("version")
	if in.text[in.at] == '\n' {
		p.result.afterVersion = in.pos() + 1
	}
	if standard.Profile == dialect.ES && standard.Version >= 300 && !p.plainGL() && len(bytes.Trim(in.text[:start], " \t")) > 0 {
		p.pedantic(pos, "in GLSL ES, #version must be on the first line, before any comment")
	}
	return standard, pos
}

// extension obeys #extension.
func (p *Preprocessor) extension(pos diag.Pos) {
	name, namePos := p.word()
	p.skipBlanks()
	if len(name) == 0 || p.in.text[p.in.at] != ':' {
		p.list.Errorf(p.in.pos(), "expected #extension NAME : BEHAVIOR")
		p.skipLine()
		return
	}
	p.in.at++
	behavior, behaviorPos := p.word()
	d := Directive{Pos: pos, Extension: p.intern(name), Behavior: p.intern(behavior)}
	enables := d.Behavior == "require" || d.Behavior == "enable"
	switch {
	case !enables && d.Behavior != "warn" && d.Behavior != "disable":
		p.list.Errorf(behaviorPos, "an extension's behavior is require, enable, warn or disable, not '%s'", d.Behavior)
		p.skipLine()
		return
	case enables && d.Extension == "all":
		p.list.Errorf(behaviorPos, "the behavior of 'all' can only be warn or disable")
	case p.plainGL() && len(p.result.Tokens) > 0:
		p.list.Errorf(pos, "#extension must come before all declarations")
		fallthrough
	default:
		p.setBehavior(p.namedExtensions(&d, namePos), d.Behavior)
	}
	p.endDirective("extension")
	p.record(d)
}

func (p *Preprocessor) intern(text []byte) string { return p.names.Text(p.names.InternBytes(text)) }

func (p *Preprocessor) setBehavior(set dialect.ExtensionSet, behavior string) {
	p.enabled.RemoveAll(&set)
	p.warn.RemoveAll(&set)
	if behavior != "disable" {
		p.enabled.AddAll(&set)
	}
	if behavior == "warn" {
		p.warn.AddAll(&set)
	}
}

// namedExtensions returns the extensions that a directive is about.
func (p *Preprocessor) namedExtensions(d *Directive, pos diag.Pos) (set dialect.ExtensionSet) {
	language := &p.result.Dialect
	if d.Extension == "all" {
		for e := range dialect.Extensions() {
			if d.Behavior == "disable" || language.Advertises(e) {
				set.Add(e)
			}
		}
		return set
	}
	e := dialect.FindExtension(d.Extension)
	if !language.Supports(e) {
		p.reportUnsupported(d, e, pos)
		return set
	}
	if least := leastSPIRV(e); p.options.SPIRV != 0 && p.options.SPIRV < least && d.Behavior != "disable" {
		p.list.Errorf(pos, "%v needs SPIR-V %v or later; use --target-env=vulkan1.2 or --target-spv=spv%[2]v", e, least)
	}
	return e.WithImplied()
}

func leastSPIRV(e dialect.Extension) grammar.Version {
	if e == dialect.EXT_ray_tracing || e == dialect.EXT_mesh_shader || e == dialect.NV_ray_tracing_motion_blur {
		return grammar.V1_4
	}
	return grammar.V1_0
}

func (p *Preprocessor) reportUnsupported(d *Directive, e dialect.Extension, pos diag.Pos) {
	report, advice := p.list.Warnf, ""
	if d.Behavior == "require" {
		report = p.list.Errorf
	}
	if e.OnlyOpenGL() && !p.plainGL() {
		advice = "; Vulkan lacks this feature"
	}
	if report(pos, "extension not supported: %s%s", d.Extension, advice); e == 0 && d.Behavior == "require" && !p.stopped() {
		p.list.DidYouMean(diag.Range{Start: pos}, d.Extension, p.supportedExtensions)
	}
}

func (p *Preprocessor) supportedExtensions(yield func(string) bool) {
	for e := range dialect.Extensions() {
		if p.result.Dialect.Supports(e) && !yield(e.String()) {
			return
		}
	}
}
