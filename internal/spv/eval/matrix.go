package eval

import "math/bits"

func asRow(v Value) Value { return Value{Type{v.Scalar, v.Cols, v.Rows}, v.Bits} }

func transpose(dst []uint64, m Value) bool {
	if len(dst) != m.Len() {
		return false
	}
	rows, cols := int(m.Rows), int(m.Cols)
	for i := range dst {
		dst[i] = m.Bits[i%cols*rows+i/cols]
	}
	return true
}

// product multiplies two matrices, adding the terms from left to right.
func (e expander) product(dst []uint64, a, b Value) bool {
	rows, inner := int(a.Rows), int(a.Cols)
	if inner != int(b.Rows) || len(dst) != rows*int(b.Cols) {
		return false
	}
	for i := range dst {
		row, column := a.Bits[i%rows:], b.Bits[i/rows*inner:]
		dst[i] = e.mul(row[0], column[0])
		for k := 1; k < inner; k++ {
			dst[i] = e.add(dst[i], e.mul(row[k*rows], column[k]))
		}
	}
	return true
}

func isSquare(args []Value) bool {
	return len(args) == 1 && args[0].Rows == args[0].Cols && args[0].Rows >= 2 && args[0].Rows <= 4
}

// minor returns the determinant of the rows and columns in two sets of bits.
func (e expander) minor(m Value, rows, cols uint) uint64 {
	column := m.Bits[bits.TrailingZeros(cols)*int(m.Rows):]
	if cols &= cols - 1; cols == 0 {
		return column[bits.TrailingZeros(rows)]
	}
	var sum uint64
	for i, rest := 0, rows; rest != 0; i, rest = i+1, rest&(rest-1) {
		row := bits.TrailingZeros(rest)
		switch term := e.mul(column[row], e.minor(m, rows&^(1<<row), cols)); {
		case i == 0:
			sum = term
		case i%2 == 1:
			sum = e.sub(sum, term)
		default:
			sum = e.add(sum, term)
		}
	}
	return sum
}

func (e expander) determinant(m Value) uint64 { return e.minor(m, 1<<m.Rows-1, 1<<m.Rows-1) }

func (e expander) inverse(dst []uint64, m Value) {
	n, all, determinant := int(m.Rows), uint(1)<<m.Rows-1, e.determinant(m)
	for i := range dst {
		row, column := i%n, i/n
		cofactor := e.minor(m, all&^(1<<column), all&^(1<<row))
		if (row+column)%2 == 1 {
			cofactor = e.negate(cofactor)
		}
		dst[i] = e.div(cofactor, determinant)
	}
}
