package diag

import (
	"cmp"
	"slices"
	"sort"
	"sync"
	"unsafe"

	"github.com/goshade/goshade/internal/base/arena"
)

// Files gives positions their meaning. Each reading of a file, and each expansion of a macro,
// takes a range of positions; lines and columns are worked out only when they are asked for.
// The zero value is ready. Once nothing more is added, it is safe for concurrent use.
type Files struct {
	// TokenLength returns the length in bytes of the token that a text starts with. A front end
	// sets it to its own scanner if it reports messages, or gives instructions positions, by their start alone.
	TokenLength func(text []byte) int

	files      []*File
	expansions []Expansion
	fileBytes  Pos
	macroBytes Pos
}

// File is one reading of a source: a file that is included twice is two of them.
type File struct {
	Name       string
	Text       []byte
	Base       Pos // of its first byte
	IncludedAt Pos // zero if nothing includes it

	shared    bool // its text is a copy that never changes
	marks     []lineMark
	findLines sync.Once
	lines     []uint32 // the offset at which each starts
}

// lineMark records a #line directive.
type lineMark struct {
	offset uint32 // the start of the line that it numbers
	line   int
	name   string
}

// Expansion maps the positions from Base upwards to the text of a macro's definition.
type Expansion struct {
	Base       Pos
	Definition Pos // the macro's name in its #define
	Site       Pos // its name where it was used, perhaps in another expansion
	Outermost  Pos // the same, followed out to a file
}

// firstMacroPos divides the positions in files from those in expansions.
const firstMacroPos Pos = 1 << 31

// Reset forgets every file and keeps the memory.
func (fs *Files) Reset() {
	clear(fs.files)
	*fs = Files{TokenLength: fs.TokenLength, files: fs.files[:0], expansions: fs.expansions[:0]}
}

// Clone returns a copy that outlives a Reset and the texts that were added.
func (fs *Files) Clone() *Files {
	c := &Files{TokenLength: fs.TokenLength, expansions: slices.Clone(fs.expansions), fileBytes: fs.fileBytes, macroBytes: fs.macroBytes}
	for _, f := range fs.files {
		text := f.Text
		if !f.shared {
			text = slices.Clone(text)
		}
		c.files = append(c.files, &File{Name: f.Name, Text: text, Base: f.Base, IncludedAt: f.IncludedAt, shared: true, marks: f.marks})
	}
	return c
}

// Add gives positions to a text, which must not change while they are in use. The position
// after its last byte is its own too. All texts together must stay below 2 GiB.
func (fs *Files) Add(name string, text []byte, includedAt Pos) *File {
	f := &File{Name: name, Text: text, Base: fs.fileBytes + 1, IncludedAt: includedAt}
	fs.files = append(fs.files, f)
	fs.fileBytes += Pos(len(text)) + 1
	return f
}

// Share makes the file use a copy of its text that a front end has made anyway, so that Clone need not make another.
func (f *File) Share(text string) {
	f.Text, f.shared = unsafe.Slice(unsafe.StringData(text), len(text)), true
}

// All returns the files in the order of their reading.
func (fs *Files) All() []*File { return fs.files }

// Size returns how many bytes have been added.
func (fs *Files) Size() int { return int(fs.fileBytes) }

// Expand records that the macro defined from one position up to another was used at site. It returns
// what to add to a position in the definition to get the position in this expansion.
func (fs *Files) Expand(definition, last, site Pos) (shift Pos) {
	size := last - definition + 1
	if !fs.CanExpand(size) {
		return 0 // out of positions: messages will point at the definition only
	}
	base := fs.NextExpansion()
	fs.expansions = append(arena.Reserve(fs.expansions, 1), Expansion{base, definition, site, fs.Outermost(site)})
	fs.macroBytes += size
	return base - definition
}

// Latest returns the last expansions that were recorded.
func (fs *Files) Latest(count int) []Expansion { return fs.expansions[len(fs.expansions)-count:] }

// Repeat records copies of expansions that took size positions in all, and returns them to be moved into place.
func (fs *Files) Repeat(earlier []Expansion, size Pos) []Expansion {
	fs.expansions, fs.macroBytes = append(arena.Reserve(fs.expansions, len(earlier)), earlier...), fs.macroBytes+size
	return fs.Latest(len(earlier))
}

// NextExpansion returns the first position of the next expansion. It is above every position in a file.
func (fs *Files) NextExpansion() Pos { return firstMacroPos + fs.macroBytes }

// CanExpand reports whether that many positions are left for expansions.
func (fs *Files) CanExpand(size Pos) bool { return size < firstMacroPos-fs.macroBytes }

func (fs *Files) expansionAt(pos Pos) *Expansion {
	last := len(fs.expansions) - 1
	if pos < fs.expansions[last].Base {
		last = sort.Search(last, func(i int) bool { return fs.expansions[i].Base > pos }) - 1
	}
	return &fs.expansions[last]
}

// Outermost returns the place in a file that gave rise to a position.
func (fs *Files) Outermost(pos Pos) Pos {
	if pos < firstMacroPos || len(fs.expansions) == 0 {
		return pos
	}
	return fs.expansionAt(pos).Outermost
}

// Spelling returns the place in a file where the token at a position was written, which may be in a macro's definition.
func (fs *Files) Spelling(pos Pos) Pos {
	if pos < firstMacroPos || len(fs.expansions) == 0 {
		return pos
	}
	e := fs.expansionAt(pos)
	return e.Definition + pos - e.Base
}

// FileAt returns the file that holds a position, or the use of the macro that it came from. It may return nil.
func (fs *Files) FileAt(pos Pos) *File {
	pos = fs.Outermost(pos)
	if pos == 0 || pos > fs.fileBytes {
		return nil
	}
	return fs.files[sort.Search(len(fs.files), func(i int) bool { return fs.files[i].Base > pos })-1]
}

// Locate returns where a position is, after #line directives. For a token that a macro
// supplied, that is where the macro was used. The column counts bytes.
func (fs *Files) Locate(pos Pos) Location {
	pos = fs.Outermost(pos)
	f := fs.FileAt(pos)
	if f == nil {
		return Location{}
	}
	offset := uint32(pos - f.Base)
	index := f.lineIndex(offset)
	place := Location{f.Name, index + 1, int(offset-f.lines[index]) + 1}
	if n := sort.Search(len(f.marks), func(i int) bool { return f.marks[i].offset > offset }); n > 0 {
		mark := f.marks[n-1]
		place.File, place.Line = mark.name, mark.line+index-f.lineIndex(mark.offset)
	}
	return place
}

// IsRenumbered reports whether #line has made a position's location differ from its place in the text.
func (fs *Files) IsRenumbered(pos Pos) bool {
	f := fs.FileAt(pos)
	if f == nil || len(f.marks) == 0 {
		return false
	}
	at := fs.Locate(pos)
	return at.File != f.Name || at.Line != f.lineIndex(uint32(fs.Outermost(pos)-f.Base))+1
}

// Renumber gives a number to the line that starts at an offset, and a name to the file unless
// name is empty. Offsets must ascend.
func (f *File) Renumber(offset, line int, name string) {
	name = cmp.Or(name, f.currentName())
	f.marks = append(f.marks, lineMark{uint32(offset), line, name})
}

func (f *File) currentName() string {
	if len(f.marks) == 0 {
		return f.Name
	}
	return f.marks[len(f.marks)-1].name
}

func (f *File) lineIndex(offset uint32) int {
	f.findLines.Do(func() {
		f.lines = []uint32{0}
		for i, c := range f.Text {
			if c == '\n' || c == '\r' && (i+1 == len(f.Text) || f.Text[i+1] != '\n') {
				f.lines = append(f.lines, uint32(i+1))
			}
		}
	})
	index, exact := slices.BinarySearch(f.lines, offset)
	if !exact {
		index--
	}
	return index
}

// Compare orders positions as the compiler meets them, and zero last.
func (fs *Files) Compare(a, b Pos) int {
	a, b = fs.Outermost(a), fs.Outermost(b)
	for {
		fa, fb := fs.FileAt(a), fs.FileAt(b)
		switch {
		case fa == nil || fb == nil || fa == fb:
			return cmp.Compare(a-1, b-1)
		case fa.Base > fb.Base && fa.IncludedAt != 0:
			a = fa.IncludedAt
		case fb.Base > fa.Base && fb.IncludedAt != 0:
			b = fb.IncludedAt
		default:
			return cmp.Compare(a, b)
		}
	}
}
