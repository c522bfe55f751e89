package dot

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/awalterschulze/gographviz"
	"github.com/awalterschulze/gographviz/ast"
)

// A chunk is some mended statements, as a graph of their own. It has a token on each
// line, so that a line number in gographviz's errors leads back to the source.
type chunk struct {
	text    []byte
	offsets []int        // of each line's token in the source
	ids     []identifier // by the number that stands for each

	parsed sync.WaitGroup // for the two fields below
	tree   *ast.Graph
	err    error
}

// An identifier may be followed by others of the same list of nodes.
type identifier struct {
	Text
	offset    int
	continued bool
}

// emptyLike returns an empty chunk with room for as much as c holds.
func (c *chunk) emptyLike() *chunk {
	return &chunk{
		text:    make([]byte, 0, len(c.text)),
		offsets: make([]int, 0, len(c.offsets)),
		ids:     make([]identifier, 0, len(c.ids)),
	}
}

var errorLine = regexp.MustCompile(`line=(\d+)`)

func (c *chunk) parse(source string) {
	tree, err := gographviz.Parse(c.text)
	if err != nil {
		c.err = c.explain(source, err)
		return
	}
	c.tree = tree
}

// explain turns an error of gographviz into one that has its place in the source.
func (c *chunk) explain(source string, err error) error {
	match := errorLine.FindStringSubmatch(err.Error())
	if match == nil {
		return fmt.Errorf("not valid DOT: %w", err)
	}
	line, _ := strconv.Atoi(match[1])
	if line < 1 || line > len(c.offsets) {
		return errorAt(len(source), "the file ends before the graph is closed")
	}
	offset := c.offsets[line-1]
	restOfLine, _, _ := strings.Cut(source[offset:], "\n")
	return errorAt(offset, "not valid DOT: unexpected %.24q", strings.TrimSpace(restOfLine))
}

// lookup returns the identifiers that a number in the syntax tree stands for. It
// returns none for what gographviz makes up: anonymous subgraphs, missing values.
func (c *chunk) lookup(id ast.ID) []identifier {
	first, err := strconv.Atoi(string(id))
	if err != nil {
		return nil
	}
	last := first
	for c.ids[last].continued {
		last++
	}
	return c.ids[first : last+1]
}
