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
	offsets []int
	ids     []identifier

	parsed *sync.WaitGroup
	tree   *ast.Graph
	err    error
}

var errorLine = regexp.MustCompile(`line=(\d+)`)

func (c *chunk) parse(source string) {
	if c.tree, c.err = gographviz.Parse(c.text); c.err == nil {
		return
	}
	match := errorLine.FindStringSubmatch(c.err.Error())
	if match == nil {
		c.err = fmt.Errorf("not valid DOT: %w", c.err)
		return
	}
	c.err = errorAt(len(source), "the file ends before the graph is closed")
	if line, _ := strconv.Atoi(match[1]); line >= 1 && line <= len(c.offsets) {
		rest, _, _ := strings.Cut(source[c.offsets[line-1]:], "\n")
		c.err = errorAt(c.offsets[line-1], "not valid DOT: unexpected %.24q", strings.TrimSpace(rest))
	}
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
