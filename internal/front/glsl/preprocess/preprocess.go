// Package preprocess turns GLSL source into tokens: it decodes the text, obeys directives and expands macros.
//
// The text between two directives is scanned straight into the result. Only if it names a
// macro is it read a second time, by the expander, which works on slices of tokens alone.
package preprocess

import (
	"context"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// The limits. Passing one is an error that stops the run.
const (
	MaxSourceBytes  = 256 << 20 // counting a file each time that it is included
	MaxTokens       = 1 << 24
	MaxMacroTokens  = 1 << 23 // that expansions read or make, in all
	MaxNesting      = 1000    // of conditionals, of expansions, and of an #if expression
	MaxIncludeDepth = 200
	MaxIncludes     = 100_000
)

// Options are what the command line says about one source.
type Options struct {
	Rules dialect.Rules
	// Stage overrides #pragma shader_stage, which overrides DefaultStage.
	Stage, DefaultStage front.Stage
	// Standard overrides #version, which overrides DefaultStandard. The last resort is version 110.
	Standard, DefaultStandard dialect.Standard
	// SPIRV is the version to be made; zero allows every extension.
	SPIRV grammar.Version
	// Before is read just after the #version line, and After at the end.
	Before, After []Source
	Includer      Includer // nil allows no #include
	Record        *Record  // to be filled for an editor; usually nil
}

// Source is a text and the name that messages give it.
type Source = front.Source

// Includer finds the file that an #include in the file named from asks for. One file must always get one name.
type Includer interface {
	Include(name string, quoted bool, from string) (Source, error)
}

// Result is a preprocessed shader. It is valid until the next Run, and while the source texts are unchanged.
type Result struct {
	Tokens     []token.Token // ends with EOF
	Names      *token.Names
	Dialect    dialect.Dialect // before any #extension
	Directives []Directive
	Files      *diag.Files
	// Stopped says that an error or a cancellation cut the run short, so the tokens are not worth parsing.
	Stopped bool
	// HasVersion says that the source has a #version line, and MissingInclude that a header could not be read.
	HasVersion, MissingInclude bool
	HasIncludes                bool
	// Miscalled lists the macros whose calls had errors, and were left in the tokens as they stood.
	Miscalled []token.Name

	afterVersion diag.Pos // the start of the line after #version, or where that would be
}

// Directive is a #pragma or #extension line.
type Directive struct {
	Before        int // the index of the token that follows it
	Pos           diag.Pos
	Pragma        []string             // the tokens of a #pragma; nil for #extension
	Enabled, Warn dialect.ExtensionSet // the whole state after this line; Enabled includes Warn

	Extension, Behavior string // as an #extension line spells them
}

// Preprocessor keeps its memory, its names and its work on headers from one run to the next. The zero value is ready.
type Preprocessor struct {
	result  Result
	names   token.Names
	files   *diag.Files
	ctx     context.Context
	options *Options
	list    *diag.List

	in            *input   // the file being read
	inputs        []*input // by depth, for their buffers
	depth         int
	conditionals  []conditional
	onceOnly      map[string]bool
	enabled, warn dialect.ExtensionSet
	stageSet      bool // by a #pragma
	line          []token.Token

	macroTable
	expander

	cache   cache
	caching bool
	capture
}

// Run preprocesses a shader. It empties files and gives out positions there, and adds its messages to list.
func (p *Preprocessor) Run(ctx context.Context, source Source, options *Options, files *diag.Files, list *diag.List) *Result {
	p.ctx, p.options, p.files, p.list = ctx, options, files, list
	p.reset()
	end := diag.Pos(0)
	if p.enter(source, 0) {
		p.result.Tokens = arena.Reserve(p.result.Tokens, min(len(source.Text)/2, MaxTokens))
		p.readVersion()
		p.readAll(options.Before)
		end = p.readRest()
		p.readAll(options.After)
	}
	p.result.Tokens = append(p.result.Tokens, token.Token{Kind: token.EOF, Pos: end})
	p.result.Stopped = p.stopped()
	p.ctx, p.options, p.list = nil, nil, nil
	return &p.result
}

func (p *Preprocessor) reset() {
	options := p.options
	// Most processes compile one shader, which the cache would only slow. An editor's record needs every step.
	p.caching = p.result.Names != nil && options.Record == nil
	namesAreStale := p.names.Trim()
	if p.forgetMacros(namesAreStale); namesAreStale || p.cache.bytes >= cacheBytes {
		p.cache = cache{}
	}
	p.files.Reset()
	p.files.TokenLength = tokenLength
	clear(p.onceOnly)
	p.result = Result{Tokens: p.result.Tokens[:0], Directives: p.result.Directives[:0], Names: &p.names, Files: p.files}
	p.result.Dialect = dialect.Dialect{Rules: options.Rules, Stage: options.Stage}
	if options.Stage == front.NoStage {
		p.result.Dialect.Stage = options.DefaultStage
	}
	p.enabled, p.warn = dialect.ExtensionSet{}, dialect.ExtensionSet{}
	p.depth, p.conditionals, p.stageSet, p.spent = 0, p.conditionals[:0], false, 0
}

func (p *Preprocessor) readAll(sources []Source) {
	for _, source := range sources {
		if p.enter(source, 0) {
			p.readRest()
		}
	}
}

// readRest reads the current file to its end, leaves it, and returns the position after its last token.
func (p *Preprocessor) readRest() diag.Pos {
	read := (*Preprocessor).readSegment
	if p.in.header != nil {
		read = (*Preprocessor).reuseSegment
	}
	for end := atConditional; end != atEnd && !p.stopped(); {
		if end = read(p); end == atDirective {
			p.otherDirective()
		}
	}
	if open := p.conditionals[p.in.outerConditionals:]; len(open) > 0 && !p.stopped() {
		p.list.Errorf(open[len(open)-1].pos, "this conditional has no #endif")
		p.conditionals = p.conditionals[:p.in.outerConditionals]
	}
	end := p.in.endPos()
	p.leave()
	return end
}

// boundary is where a segment stops.
type boundary uint8

const (
	atEnd         boundary = iota // of the file, or of the run
	atConditional                 // after its line, and any groups that it skips
	atDirective                   // at the name of one that is neither a definition nor a conditional
	noBoundary
)

// readSegment reads text and definitions.
func (p *Preprocessor) readSegment() boundary {
	for !p.stopped() {
		if p.readText(); p.stopped() || !p.in.startDirective() {
			break
		}
		if end := p.macroDirective(); end != noBoundary {
			return end
		}
	}
	return atEnd
}

// readText adds the tokens up to the next directive to the result.
func (p *Preprocessor) readText() {
	tokens, special := p.scan(p.result.Tokens, false)
	if special < len(tokens) {
		unexpanded := append(arena.Grow(p.borrow(), len(tokens)-special), tokens[special:]...)
		p.hasStrays = false
		if tokens = p.expand(tokens[:special], unexpanded); p.hasStrays {
			tokens = p.dropStrays(tokens, special)
		}
		p.giveBack(unexpanded)
	}
	p.result.Tokens = tokens
}

// stop reports an error after which reading on would only mislead.
func (p *Preprocessor) stop(pos diag.Pos, format string, args ...any) {
	if !p.result.Stopped {
		p.list.Errorf(pos, format, args...)
	}
	p.result.Stopped = true
}

func (p *Preprocessor) stopped() bool { return p.result.Stopped || p.list.Full() }

func (p *Preprocessor) checkCancelled() {
	if p.ctx.Err() != nil {
		p.result.Stopped = true
	}
}

// stride is how many tokens are made between looks at the context and the limit.
const stride = 1 << 16

// makeRoom returns tokens with room for one more, and stops the run if there are too many.
func (p *Preprocessor) makeRoom(tokens []token.Token) []token.Token {
	if len(tokens) >= MaxTokens {
		p.stop(tokens[len(tokens)-1].Pos, "the shader has more than the limit of %d tokens", MaxTokens)
	}
	if len(tokens) >= stride {
		p.checkCancelled()
	}
	if len(tokens) < cap(tokens) {
		return tokens
	}
	return arena.Reserve(tokens, max(min(len(tokens)/2, MaxTokens-len(tokens)), 64))
}

func (p *Preprocessor) plainGL() bool { return p.options.Rules == dialect.OpenGL }
func (p *Preprocessor) relaxed() bool { return p.options.Rules == dialect.Relaxed }

// strictES reports whether the extra restrictions of GLSL ES apply.
func (p *Preprocessor) strictES() bool { return p.result.Dialect.Profile == dialect.ES && !p.relaxed() }

// pedantic reports what the specification forbids but OpenGL's drivers commonly let pass.
func (p *Preprocessor) pedantic(pos diag.Pos, format string, args ...any) {
	if !p.relaxed() {
		p.list.Errorf(pos, format, args...)
	}
}
