package lstar

import (
	"math/bits"
	"slices"
)

// A cell is the number of one answer in the table.
type cell int32

// rows is a list of distinct rows of one width, with a hash index. A row's hash
// is updated, not recomputed, when a column is added.
type rows struct {
	width  int
	stride int // the room for each row in cells
	cells  []cell
	hashes []uint64
	slots  []int32 // open addressing: a row's number plus one, or 0
}

func (r *rows) row(i int) []cell { return r.cells[i*r.stride:][:r.width] }

func mix(hash uint64, c cell) uint64 {
	// As in Fibonacci hashing, 2^64 over the golden ratio spreads a cell over the high bits. The
	// rotation brings those back down for the next.
	const golden, rotation = 0x9e3779b97f4a7c15, 23
	return (bits.RotateLeft64(hash, rotation) + uint64(c) + 1) * golden
}

// addColumn appends a cell to each row. The first column creates the rows.
func (r *rows) addColumn(column []cell) {
	if r.width == 0 {
		r.hashes = make([]uint64, len(column))
	}
	if r.width == r.stride {
		const spareCells = 8 // and a quarter, so that the rows are seldom copied
		stride := r.stride + spareCells + r.stride/4
		cells := make([]cell, len(column)*stride)
		for i := range column {
			copy(cells[i*stride:], r.row(i))
		}
		r.cells = cells
		r.stride = stride
	}
	for i, c := range column {
		r.cells[i*r.stride+r.width] = c
		r.hashes[i] = mix(r.hashes[i], c)
	}
	r.width++
	r.reindex()
}

// intern returns the number of a row, and adds a copy of it if it is new.
func (r *rows) intern(row []cell) (i int, added bool) {
	var hash uint64
	for _, c := range row {
		hash = mix(hash, c)
	}
	slot := r.home(hash)
	for ; r.slots[slot] != 0; slot = (slot + 1) & (len(r.slots) - 1) {
		if i := int(r.slots[slot] - 1); r.hashes[i] == hash && slices.Equal(r.row(i), row) {
			return i, false
		}
	}
	r.cells = append(append(r.cells, row...), make([]cell, r.stride-r.width)...)
	r.hashes = append(r.hashes, hash)
	r.slots[slot] = int32(len(r.hashes))
	if 2*len(r.hashes) > len(r.slots) { // at most half full, so that probes are short
		r.reindex()
	}
	return len(r.hashes) - 1, true
}

func (r *rows) home(hash uint64) int { return int(hash>>32) & (len(r.slots) - 1) }

func (r *rows) reindex() {
	size := max(16, 2<<bits.Len(uint(len(r.hashes))))
	r.slots = append(r.slots[:0], make([]int32, size)...)
	for i, hash := range r.hashes {
		slot := r.home(hash)
		for r.slots[slot] != 0 {
			slot = (slot + 1) & (size - 1)
		}
		r.slots[slot] = int32(i + 1)
	}
}
