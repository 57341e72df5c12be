package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// boardConstants are the tables that judgeBoard uses most, in registers or not.
type boardConstants struct{ kinds, splitBits, boxCells Op }

func boardTables() boardConstants {
	return boardConstants{table["kinds"], table["splitBits"], table["boxCells"]}
}

func loadBoardTables() boardConstants {
	t := boardTables()
	return boardConstants{load(t.kinds), load(t.splitBits), load(t.boxCells)}
}

// judgeBoard screens a board by itself. Each clue stands in three units, so no
// digit repeats exactly when the units' sets of digits hold three times as many
// members as there are clues.
func judgeBoard(board, scratch Mem, t boardConstants) (clues, flags GPVirtual) {
	members := countMembers(board, scratch, t)

	Comment("Count the clues, and look for bad bytes.")
	kinds := classify(board, t)
	var marks [3]VecVirtual
	for i, kind := range kinds {
		marks[i] = apply(VPSLLW, Imm(7), kind)
	}
	clues = countCells(marks)
	flags = GP64()
	LEAL(Mem{Base: clues.As64(), Index: clues.As64(), Scale: 2}, flags.As32())
	CMPL(members.As32(), flags.As32())
	SBBL(flags.As32(), flags.As32())
	ANDL(Imm(repeat), flags.As32())
	flagBadCells(kinds, flags)
	return clues, flags
}

// classify turns each cell into 0 for a blank, 1 for a digit, and more for
// any other byte.
func classify(board Mem, t boardConstants) (kinds [3]VecVirtual) {
	lookup := load(t.kinds)
	for i, at := range thirds {
		cells := load(board.Offset(at))
		kinds[i] = xor(pick(lookup, cells), cells)
	}
	return kinds
}

func flagBadCells(kinds [3]VecVirtual, flags GPVirtual) {
	bad := GP32()
	XORL(bad, bad)
	VPTEST(table["aboveOne"], or(kinds[:]...))
	SETNE(bad.As8()) // badCell is 1
	ORL(bad, flags.As32())
}

// countMembers counts the distinct digits of each of the 27 units, in all.
//
// A row is copied to both halves of a vector, and each cell becomes a set:
//
//	byte   0 … 8               9 … 15   16 … 24        25 … 31
//	       digits 1-8 as bits  junk     9 as a bit     junk
//
// Both halves then go through the same steps.
func countMembers(board, scratch Mem, t boardConstants) GPVirtual {
	Comment("Gather the set of digits in each unit.")
	bits := load(t.splitBits)

	// Rows 1 to 8 are transposed as they come, four at a time: the first eight
	// cells of each are folded, and the ninth set aside.
	var bands [3]VecVirtual
	var folded, ninths [2]VecVirtual
	for quad := range 2 {
		var low, high [2]VecVirtual
		for pair := range 2 {
			var rows [2]VecVirtual
			for i := range rows {
				r := 4*quad + 2*pair + i
				rows[i] = pick(bits, broadcast(board.Offset(9*r)))
				if r%3 == 0 {
					bands[r/3] = rows[i]
				} else {
					bands[r/3] = or(bands[r/3], rows[i])
				}
			}
			low[pair], high[pair] = apply(VPUNPCKLBW, rows[1], rows[0]), apply(VPUNPCKHBW, rows[1], rows[0])
		}
		folded[quad] = zipOr(VPUNPCKLWD, VPUNPCKHWD, low[0], low[1])
		ninths[quad] = apply(VPUNPCKLWD, high[1], high[0])
	}
	rows := zipOr(VPUNPCKLDQ, VPUNPCKHDQ, folded[0], folded[1])
	rows = or(rows, apply(three(VPSRLDQ), Imm(8), rows), apply(VPUNPCKLDQ, ninths[1], ninths[0]))

	last := lastRow(board, bits)
	bands[2] = or(bands[2], last)
	columns := or(bands[:]...)
	VMOVDQU(apply(VPUNPCKLQDQ, columns, rows), scratch)

	// What is left is laid out with each unit's three parts four bytes apart: a
	// band's boxes in each of three vectors, row 9 and column 9 in a fourth.
	last = or(last, apply(VPSRLQ, Imm(24), last), apply(three(VPSRLDQ), Imm(6), last))
	rest := YMM()
	VPBLENDD(Imm(0b0100_0100), columns, last, rest)
	upper := zipOr(VPUNPCKLDQ, VPUNPCKHDQ, pick(bands[0], t.boxCells), pick(bands[1], t.boxCells))
	lower := zipOr(VPUNPCKLDQ, VPUNPCKHDQ, pick(bands[2], t.boxCells), pick(rest, table["lastUnits"]))
	VMOVDQU(zipOr(VPUNPCKLQDQ, VPUNPCKHQDQ, upper, lower), scratch.Offset(32))

	members := GP64()
	POPCNTQ(scratch, members)
	for at := 8; at < 64; at += 8 {
		count := GP64()
		POPCNTQ(scratch.Offset(at), count)
		ADDQ(count, members)
	}
	return members
}
