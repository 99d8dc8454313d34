package legalize

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func outerProduct(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.Emit(grammar.OpCompositeConstruct, result, collect(e.PartCount(result), func(c int) ir.ID {
		return e.Emit(grammar.OpVectorTimesScalar, e.Type(args[0]), args[0], e.Extract(args[1], c))
	})...)
}

func (e *editor) entry(matrix ir.ID, column, row int) ir.ID {
	return e.Emit(grammar.OpCompositeExtract, e.Scalar(e.Type(matrix)), matrix, ir.Word(column), ir.Word(row))
}

// matrix builds a matrix from its entries.
func (e *editor) matrix(typ ir.ID, entry func(column, row int) ir.ID) ir.ID {
	return e.Emit(grammar.OpCompositeConstruct, typ, collect(e.PartCount(typ), func(c int) ir.ID {
		return e.Join(collect(e.Components(e.Arg(typ, 0)), func(r int) ir.ID { return entry(c, r) })...)
	})...)
}

func transpose(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.matrix(result, func(c, r int) ir.ID { return e.entry(args[0], r, c) })
}

// minors computes the determinants of a square matrix's submatrices, each once.
type minors struct {
	e     *editor
	of    ir.ID
	all   uint8 // the set of every column, or row
	known [16][16]ir.ID
}

func (e *editor) minorsOf(matrix ir.ID) *minors {
	return &minors{e: e, of: matrix, all: 1<<e.PartCount(e.Type(matrix)) - 1}
}

// minor expands along the first of the columns.
func (m *minors) minor(columns, rows uint8) ir.ID {
	e := m.e
	sum := &m.known[columns][rows]
	if *sum != 0 {
		return *sum
	}
	first := columns & -columns
	if first == columns {
		*sum = e.entry(m.of, bits.TrailingZeros8(columns), bits.TrailingZeros8(rows))
		return *sum
	}
	for i, left := 0, rows; left != 0; i, left = i+1, left&(left-1) {
		row := left & -left
		switch term := e.FMul(m.minor(first, row), m.minor(columns&^first, rows&^row)); {
		case i == 0:
			*sum = term
		case i%2 == 1:
			*sum = e.FSub(*sum, term)
		default:
			*sum = e.FAdd(*sum, term)
		}
	}
	return *sum
}

func determinant(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	m := e.minorsOf(args[0])
	return m.minor(m.all, m.all)
}

// inverse divides the adjugate by the determinant.
func inverse(e *editor, result ir.ID, args []ir.ID) ir.ID {
	m := e.minorsOf(args[0])
	adjugate := e.matrix(result, func(c, r int) ir.ID {
		minor := m.minor(m.all&^(1<<r), m.all&^(1<<c))
		if (c+r)%2 == 1 {
			return e.FNegate(minor)
		}
		return minor
	})
	det := m.minor(m.all, m.all)
	return e.Emit(grammar.OpMatrixTimesScalar, result, adjugate, e.FDiv(e.Number(det, 1), det))
}
