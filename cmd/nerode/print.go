package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
)

// maxListed keeps a list for people within a screen. --json gives the whole of it.
const maxListed = 20

func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print one JSON object")
}

// printJSON prints a command's result as one JSON object.
func printJSON[T any](cmd *cobra.Command, result T) error {
	return printFigures(cmd.OutOrStdout(), result, true)
}

// printFigures prints a struct as one JSON object, or as a line for each key of it.
func printFigures[T any](out io.Writer, figures T, asJSON bool) error {
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(figures); err != nil {
		return err
	}
	if asJSON {
		_, err := object.WriteTo(out)
		return err
	}
	return printMembers(out, &object)
}

// printMembers prints the members of a JSON object as a table, in their order.
func printMembers(out io.Writer, object io.Reader) error {
	decoder := json.NewDecoder(object)
	if _, err := decoder.Token(); err != nil { // the opening brace
		return err
	}
	table := newTable(out)
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		name := strings.ReplaceAll(fmt.Sprint(key), "_", " ")
		for _, line := range linesOf(value) {
			fmt.Fprintf(table, "%s\t%s\n", name, line)
			name = ""
		}
	}
	return table.Flush()
}

// newTable aligns the cells that tabs divide, once it is flushed.
func newTable(out io.Writer) *tabwriter.Writer {
	const gap = 2 // spaces between columns
	return tabwriter.NewWriter(out, 0, 0, gap, ' ', 0)
}

// linesOf writes a value for people: a list or an object has a line for each entry.
func linesOf(value json.RawMessage) (lines []string) {
	var (
		list   []json.RawMessage
		object map[string]json.RawMessage
		text   string
		number float64
	)
	switch {
	case json.Unmarshal(value, &list) == nil:
		for _, item := range list {
			lines = append(lines, strings.Join(linesOf(item), "  "))
		}
		return lines
	case json.Unmarshal(value, &object) == nil:
		for _, key := range slices.Sorted(maps.Keys(object)) {
			lines = append(lines, automata.MooreValue(key).String()+": "+strings.Join(linesOf(object[key]), " "))
		}
		return lines
	case json.Unmarshal(value, &text) == nil && !strings.ContainsFunc(text, isControl):
		return []string{text}
	case bytes.ContainsAny(value, ".e") && json.Unmarshal(value, &number) == nil:
		return []string{fmt.Sprintf("%.4g", number)}
	}
	return []string{string(value)}
}

// isControl reports whether a character would break a table, so that its text must stay quoted.
func isControl(r rune) bool { return r < ' ' }

// A jsonValue is written as the line protocol writes it, or as null if it is undefined.
type jsonValue struct{ automata.Value }

func (v jsonValue) MarshalJSON() ([]byte, error) {
	weight, isReal := v.Real()
	switch {
	case isReal:
		return json.Marshal(weight)
	case !v.Defined():
		return []byte("null"), nil
	case v.Kind() == automata.DFA:
		return json.Marshal(v.Accepted())
	case v.Kind() == automata.Moore:
		return json.Marshal(v.Output())
	case v.Kind() == automata.Mealy:
		return json.Marshal(append([]string{}, v.Outputs()...))
	}
	return json.Marshal(v.String())
}

// printList prints a line for each of the first items, and says how many it leaves out.
func printList[T any](out io.Writer, title, header string, items []T, line func(T) string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s: %d\n%s", title, len(items), header)
	for _, item := range items[:min(len(items), maxListed)] {
		fmt.Fprintf(out, "  %s\n", line(item))
	}
	if len(items) > maxListed {
		fmt.Fprintf(out, "  and %d more, which --json lists\n", len(items)-maxListed)
	}
}

// quoteName quotes the name of a state or a symbol where it could be misread.
func quoteName(name string) string { return automata.MooreValue(name).String() }
