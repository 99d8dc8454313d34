package preprocess

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// macroDirective obeys the line after a #, if it is a definition or a conditional, and stops at its
// end. Otherwise it stops at the directive's name.
func (p *Preprocessor) macroDirective() boundary {
	switch word, pos := p.word(); string(word) {
	case "define":
		p.define(pos)
		return noBoundary
	case "undef":
		p.undefine(pos)
		return noBoundary
	case "if":
		p.startConditional(pos, p.condition("if", pos))
	case "ifdef":
		p.startConditional(pos, p.namesMacro("ifdef"))
	case "ifndef":
		p.startConditional(pos, !p.namesMacro("ifndef"))
	case "elif", "else", "endif":
		if !p.continueConditional(string(word), pos) {
			p.skipGroups()
		}
	default:
		p.in.at -= len(word)
		return atDirective
	}
	return atConditional
}

// otherDirective obeys what macroDirective has left.
func (p *Preprocessor) otherDirective() {
	switch word, pos := p.word(); string(word) {
	case "include":
		p.include(pos)
	case "extension":
		p.extension(pos)
	case "pragma":
		p.pragma(pos)
	case "line":
		p.renumber(pos)
	case "error":
		start := p.in.at
		p.skipLine()
		p.list.Errorf(pos, "#error %s", bytes.TrimSpace(p.in.text[start:p.in.at]))
	case "version":
		p.list.Errorf(pos, "#version must come once, before everything but comments")
		p.skipLine()
	default:
		p.unknownDirective(string(word), pos)
	}
}

func (p *Preprocessor) unknownDirective(name string, pos diag.Pos) {
	known := []string{"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "include", "extension", "pragma", "line", "error", "version"}
	switch {
	case name != "":
		p.list.Errorf(pos, "unknown directive #%s", name)
		p.list.DidYouMean(diag.Range{Start: pos}, name, slices.Values(known))
	case !p.in.atLineEnd():
		p.list.Errorf(pos, "expected the name of a directive after #")
	}
	p.skipLine()
}

func (p *Preprocessor) pragma(pos diag.Pos) {
	line := p.scanLine()
	words := make([]string, len(line))
	for i, t := range line {
		words[i] = p.spell(t)
	}
	switch {
	case len(words) == 0:
		return
	case words[0] == "once":
		if p.onceOnly == nil {
			p.onceOnly = map[string]bool{}
		}
		p.onceOnly[p.in.file.Name] = true
		return
	case words[0] == "shader_stage":
		p.setStage(words, line[0].Pos)
	}
	p.record(Directive{Pos: pos, Pragma: words})
}

func (p *Preprocessor) record(d Directive) {
	d.Before, d.Enabled, d.Warn = len(p.result.Tokens), p.enabled, p.warn
	p.result.Directives = append(p.result.Directives, d)
}

func (p *Preprocessor) setStage(words []string, pos diag.Pos) {
	if p.options.Stage != front.NoStage {
		return
	}
	if len(words) != 4 || words[1] != "(" || words[3] != ")" {
		p.list.Errorf(pos, "expected #pragma shader_stage(STAGE)")
		return
	}
	switch stage := front.FindStage(words[2]); {
	case stage == front.NoStage:
		p.stop(pos, "unknown shader stage '%s'", words[2])
	case p.stageSet && stage != p.result.Dialect.Stage:
		p.list.Errorf(pos, "an earlier #pragma made this a %v shader", p.result.Dialect.Stage)
	default:
		p.result.Dialect.Stage, p.stageSet = stage, true
	}
}

// renumber obeys #line.
func (p *Preprocessor) renumber(pos diag.Pos) {
	e := p.startExpression(pos)
	number := func() int {
		pos, value := posOr(e.tokens, pos), e.binary(1, true)
		if value < 0 || value >= math.MaxInt32 {
			e.fail(pos, "the number in #line is out of range")
		}
		return int(value)
	}
	line, name, fileMacro := number(), "", p.in.fileMacro
	switch {
	case len(e.tokens) == 0:
	case e.tokens[0].Kind == token.String:
		p.needExtension(e.tokens[0].Pos, "a file name in #line", dialect.GOOGLE_cpp_style_line_directive)
		name, fileMacro = p.names.Text(e.tokens[0].Name), p.spell(e.tokens[0])
		e.tokens = e.tokens[1:]
	default:
		fileMacro = strconv.Itoa(number())
	}
	if e.finish("line") {
		p.in.file.Renumber(p.in.at+1, line+lineBias(&p.result.Dialect), name)
		p.in.fileMacro = fileMacro
	}
}

// lineBias is one where #line numbers its own line, as it did before GLSL 3.30, and not the next.
func lineBias(d *dialect.Dialect) int {
	if d.Profile != dialect.ES && d.Version < 330 {
		return 1
	}
	return 0
}

// needExtension checks for one of the GOOGLE extensions, which compiling for SPIR-V always has.
func (p *Preprocessor) needExtension(pos diag.Pos, feature string, e dialect.Extension) bool {
	has := !p.plainGL() || p.enabled.Has(e) || p.enabled.Has(dialect.ARB_shading_language_include)
	if !has {
		p.list.Errorf(pos, "%s needs the extension %v", feature, e)
	}
	return has
}
