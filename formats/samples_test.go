package formats_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/formats"
)

// readSample describes a sample as "kind: a+b>value;...".
func readSample(source string, o formats.SampleOptions) (string, error) {
	r, err := formats.NewSampleReader(strings.NewReader(source), o)
	if err != nil {
		return "", err
	}
	var examples []string
	err = r.Each(context.Background(), func(e *formats.Example) error {
		value := e.State + strings.Join(e.Outputs, "+")
		if r.Kind() == automata.DFA {
			value = fmt.Sprint(e.Accepted)
		}
		examples = append(examples, strings.Join(e.Word, "+")+">"+value)
		if r.Kind() == automata.Mealy && len(e.Outputs) != len(e.Word) || len(e.Outputs) > len(e.Word)+1 || e.Line < 1 {
			panic(fmt.Sprintf("the example %+v breaks its contract", e))
		}
		return nil
	})
	return r.Kind().String() + ": " + strings.Join(examples, ";"), err
}

const (
	pairsRead  = "semiautomaton: a+b>q 1;é>2"
	labelsRead = "dfa: >true;a+b>false;b>true"
	bitsRead   = "dfa: >true;0+1>false;1>true"
	mealyRead  = "mealy: a+b>x+y;b>x"
	aloneRead  = "multiplicity: >;a+b>;b>"

	logHeader = `{"format":"nerode-log/1","type":"start","kind":"%s","alphabet":["a","b"]}` + "\n"
)

func queryLog(kind string, answers ...string) string {
	text := fmt.Sprintf(logHeader, kind)
	for _, answer := range answers {
		word, value, _ := strings.Cut(answer, " ")
		text += `{"type":"answers","word":[` + word + `],"values":[` + value + "]}\n"
	}
	return text
}

type sampleCase struct {
	source, want string
	note         string
	options      formats.SampleOptions
}

func kindOf(k automata.Kind) formats.SampleOptions { return formats.SampleOptions{Kind: k} }

var sampleFiles = []sampleCase{
	{source: "word,state\nab,q 1\né,2\n", want: pairsRead},
	{source: "\ufeffMy pairs\r\n\r\nid;State;Word\r\n1; q 1 ;\"a  b\"\r\n;;\r\n2;2;é\r\n", want: pairsRead},
	{source: "word\tstate\nab\tq 1\nword\tstate\né\t2", want: pairsRead},
	{source: "{\"word\": \"ab\", \"state\": \"q 1\"}\n\n{\"Word\": [\"\\u00e9\"], \"state\": 2}", want: pairsRead},
	{source: "// pairs\n{\"word\": \"ab\", \"state\": \"q 1\"}\n{\"word\": \"é\", \"state\": 2}", want: pairsRead},
	{source: "word,state\nup,1\nup down,2\n", want: "semiautomaton: up>1;up+down>2"},
	{source: "word,state\rab,1\r", want: "semiautomaton: a+b>1"},
	{source: "ab,q 1\né,2\n", want: pairsRead, options: kindOf(automata.Semiautomaton)},
	{source: "word,label,state\nab,1,q 1\né,0,2\n", want: pairsRead, note: `not from "label"`},
	{source: "word,state,label\n,p,1\nab,q,0\nb,p,1\n", want: labelsRead, options: kindOf(automata.DFA)},

	{source: "word,label\n,1\nab,0\nb,1\n", want: labelsRead},
	{source: "String;Accepted?\nε;TRUE\nab;FALSE\nb;WAHR\n", want: labelsRead},
	{source: ",word,label\n0,,1.0\n1,ab,0.0\n2,b,1.0\n", want: labelsRead},
	{source: "ε,accept\nab,reject\nb,Accept\n", want: labelsRead},
	{source: "+,\n-,ab\n+,b\n", want: labelsRead},
	{source: "My words,\n,\n,1\nab,-1\nb,1\n", want: labelsRead},
	{source: "1,,yes\n2,ab,no\n3,b,yes\n", want: labelsRead},
	{source: "Wort;Drin\n;1\nab;0\nb;1\n", want: labelsRead, note: "took line 1 for a header"},
	{source: "in_language,word,remark\n1,,x\n0,ab,y\n1,b,z\n", want: labelsRead, note: `under "in_language"`},
	{source: "word,label\n,1\nab,0\nbb,\nba,?\nb,1\n", want: labelsRead, note: "unknown: 2 of 5"},
	{source: "word,label\n[],1\n\"['a', 'b']\",0\n['b'],1\n", want: labelsRead},
	{source: "word label\nε 1\nab 0\nb 1\n", want: labelsRead},
	{source: "1\n0 a b\n1 b\n", want: labelsRead},
	{source: "+\n- a b\n? a a\n+ b\n", want: labelsRead, note: "unknown: 1 of 4"},
	{source: `{"input":"","accepted":true}` + "\n" + `{"input":"ab","accepted":false,"x":{}}` + "\n" +
		`{"input":"b","accepted":"+"}`, want: labelsRead},
	{source: "```json\n" + queryLog("dfa", ` true`, `"a","b" false`, `"b" true`) + "```\n", want: labelsRead},
	{source: "3 2\n1 0\n0 2 0 1\n1 1 1\n", want: bitsRead},
	{
		source: "9 2:0\r\n1 0\r\n-1 1 0\r\n0 2 0 1\r\n1 1 1\r\n",
		want:   bitsRead,
		note:   "counts 9 words, and the file has 4",
	},
	{source: "1 0\n0 2 0 1\n1 1 1\n", want: bitsRead},
	{source: ",1\n01,0\n1,1\n", want: bitsRead},
	{source: "word;label\nup,down;1\nup,up;0\nup;1\n", want: "dfa: up+down>true;up+up>false;up>true", note: `took ","`},
	{
		source:  "word,label\na b,1\n",
		want:    "dfa: a+ +b>true",
		options: formats.SampleOptions{Separator: formats.NoSeparator},
	},
	{source: "word,label\nup,1\n", want: "dfa: up>true", options: formats.SampleOptions{Separator: " "}},
	{source: "word,label\nλ,1\nλx,0\n", want: "dfa: λ>true;λ+x>false"},
	{source: "word,label\n1e+5,1\n1e,0\n", want: "dfa: 1+e+++5>true;1+e>false"},

	{source: "word,output\n,0\nab,1\n", want: "moore: >0;a+b>1"},
	{source: "word,class\n,0\nab,1\nb,2\n", want: "moore: >0;a+b>1;b>2", note: "Moore"},
	{source: "word,output\nab,q1\nb,q2\naba,door open\n", want: "moore: a+b>q1;b>q2;a+b+a>door open"},
	{source: "word,output\nab,xy\nba,yx\n", want: "moore: a+b>xy;b+a>yx", options: kindOf(automata.Moore)},
	{source: "inputs,outputs\n,x\na b,x y z\n", want: "moore: >x;a+b>x+y+z"},
	{source: "inputs,outputs\na b,y z\n", want: "moore: a+b>y+z", options: kindOf(automata.Moore)},
	{source: "2 2\n2 1 0\n0 2 0 1\n", want: "moore: 0>2;0+1>0", note: "Moore"},
	{source: "input,output\na b,x y\nb,x\n", want: mealyRead},
	{source: "inputs,outputs\nab,xy\nb,x\n", want: mealyRead},
	{source: "a b\tx y\nb\tx\n", want: mealyRead},
	{source: "a/x b/y\nb/x\n", want: mealyRead},
	{source: `{"inputs":["a","b"],"outputs":["x","y"]}` + "\n" + `{"inputs":["b"],"outputs":["x"]}`, want: mealyRead},

	{source: "ε\nab\n\nb\n", want: aloneRead},
	{source: "Word\n\"\"\na b\nb\n", want: aloneRead},
	{source: "id,word\n1,\n2,ab\n3,b\n", want: aloneRead},
	{source: "Exported,today\nMy traces\n\n```\nWord\nε\nab\nb\n```\n", want: aloneRead},
	{source: "3 2\r\n0\r\n2 a b\r\n1 b\r\n", want: aloneRead},
	{source: `{"word":""}` + "\n" + `{"word":"ab"}` + "\n" + `{"word":["b"]}`, want: aloneRead},
	{
		source:  "word,label\n,1\nab,0\nb,1\n",
		want:    aloneRead,
		note:    "words alone",
		options: kindOf(automata.Multiplicity),
	},
	{source: "a,b\nb,b\n", want: "multiplicity: a+b>;b+b>", options: formats.SampleOptions{Separator: ","}},
	{source: "0 1 1\n1 0\n1\n", want: "multiplicity: 0+1+1>;1+0>;1>"},

	{
		source: queryLog("dfa", " true", `"a","b" true`, `"b" true`, `"a","b" false`, `"a","b" false`) + `{"type":"ans`,
		want:   labelsRead, note: "line 7, which was cut off",
	},
	{source: queryLog("moore", ` "x"`, `"a" "x"`, `"a" "y"`), want: "moore: >x", note: "unknown: 1 of 2"},
	{
		source: queryLog("mealy", `"a","b" ["z","y"]`, `"a" ["x"]`, `"a","a" ["x","x"]`, `"a","a" ["x","y"]`),
		want:   "mealy: a+b>x+y;a>x;a>x", note: "commonest",
	},
}

func TestSamples(t *testing.T) {
	for _, c := range sampleFiles {
		notes := ""
		c.options.Note = func(note string) { notes += note + "\n" }
		got, err := readSample(c.source, c.options)
		if err != nil || got != c.want {
			t.Errorf("%q:\n got %s, %v\nwant %s", c.source, got, err, c.want)
		}
		if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q: got the notes %q, want %q", c.source, notes, c.note)
		}
	}
}

var badSampleFiles = []sampleCase{
	{source: " \n", want: "the input is empty"},
	{source: "word,label\n", want: "no words"},
	{source: "PK\x03\x04\x00", want: "save a spreadsheet as CSV"},
	{source: "digraph { a -> b }", want: "drawing"},
	{source: `[{"word": "a"}]`, want: "JSON Lines"},
	{source: "word,state\nab,1\nab\n", want: "line 3: the row has 1 cells"},
	{source: "word,label\nab,1\na,b,1\n", want: "line 3: the row has 3 cells"},
	{source: "word,state\nab,\n", want: "line 2: the state is empty"},
	{source: "word,state\n1.01E+39,1\n", want: "line 2: a spreadsheet has turned"},
	{source: "word;label\n01;1\n1,01E+11;1\n", want: "line 3: a spreadsheet has turned"},
	{source: "word,label\n#NAME?,1\n", want: "line 2: a spreadsheet has taken"},
	{source: "word,state\n\"ab,1\n", want: "line 2"},
	{source: "word,label\na,1\n\xe9,1\n", want: "line 3: this is not UTF-8"},
	{source: "word,label\na,true\nb,false\nab,ture\n", want: `line 4: "ture" is not a label`},
	{source: "word,label\na,1\nb,0\nab,-1\n", want: "line 4: the labels 0 and -1"},
	{source: "? a\n? b\n", want: "no word has a label"},
	{source: "word,count\nab,7\nb,3\n", want: "cannot tell the words and their values"},
	{source: "word,output\nab,xy\nba,yx\n", want: "may be one output, or one for each character"},
	{source: "word,outputs\na b,x y\nb a,y x\nb b,x\n", want: "line 4: the word has 2 symbols and 1 outputs"},
	{source: "3 2\n1 1 0\n1 2 0\n0 1 1\n", want: "line 3: the length is given as 2"},
	{source: "ab\nb\n", want: "found words alone", options: kindOf(automata.DFA)},
	{source: `{"word": 1, "state": 1}`, want: "line 1: want an object"},
	{source: `{"word": "a", "label": 1}` + "\n" + `{"word": "b"}`, want: `line 2: want an object with "label"`},
	{
		source: `{"word": "a", "label": 1}` + "\n" + `{"word": "b", "label": 1} x`,
		want:   "line 2: want a whole JSON object",
	},
	{source: queryLog("dfa", `"a" null`), want: "line 2"},
	{source: queryLog("dfa"), want: "declares the kind dfa", options: kindOf(automata.Mealy)},
}

func TestBadSamplesNameTheCause(t *testing.T) {
	huge := []sampleCase{
		{source: "word,state\n" + strings.Repeat("a", 3<<20), want: "limit of 1 MB"},
		{source: strings.Repeat("a", 3<<20), want: "limit of 1 MB"},
		{source: "word,label\n\"" + strings.Repeat("a,1\n", 1<<20), want: "line 2"},
		{source: "word,label\n" + strings.Repeat("a,1\n", 1<<19) + "a b,1\n", want: "line 524290: \"a b\" has spaces"},
	}
	for _, c := range slices.Concat(badSampleFiles, huge) {
		if got, err := readSample(c.source, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q:\n got %.80s, %v\nwant %s", c.source, got, err, c.want)
		}
	}
}

func TestLostLeadingZerosAreNoted(t *testing.T) {
	source := "word,label\n"
	for n := range 16 {
		source += fmt.Sprintf("%b,1\n", n)
	}
	noted := ""
	_, err := readSample(source, formats.SampleOptions{Note: func(note string) { noted = note }})
	if err != nil || !strings.Contains(noted, "leading zeros") {
		t.Errorf("got the note %q and %v", noted, err)
	}
}

func TestReadingSamplesStops(t *testing.T) {
	r, err := formats.NewSampleReader(strings.NewReader(strings.Repeat("+ a\n", 10_000)), formats.SampleOptions{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	read := 0
	err = r.Each(ctx, func(*formats.Example) error {
		read++
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || read > 1000 {
		t.Errorf("read %d words, and got %v", read, err)
	}
}

// TestWrittenSamplesReadBack tries every layout with every kind of values that it takes.
func TestWrittenSamplesReadBack(t *testing.T) {
	bits, _ := automata.NewAlphabet("0", "1")
	names, _ := automata.NewAlphabet("up", "f(x,y)", `"é"`)
	written := 0
	for _, alphabet := range []automata.Alphabet{automata.Letters(2), bits, names} {
		for _, kind := range []automata.Kind{automata.DFA, automata.Moore, automata.Mealy} {
			m, err := automata.RandomMachine(rand.New(rand.NewPCG(1, 1)), kind, alphabet, 9, 3)
			if err != nil {
				t.Fatal(err)
			}
			for layout := range formats.WordList + 1 {
				for values := range formats.WordsAlone + 1 {
					if checkReadsBack(t, m, formats.SampleFormat{Layout: layout, Values: values, Count: 50}) {
						written++
					}
				}
			}
		}
	}
	// For each alphabet: 11 in each of three general layouts, and 9 in the others. A list of words
	// cannot hold the last alphabet.
	if want := 3*(3*11+9) - 3; written != want {
		t.Errorf("%d combinations were written, not %d", written, want)
	}
}

func checkReadsBack(t *testing.T, m *automata.Machine, f formats.SampleFormat) (written bool) {
	t.Helper()
	draw, err := walk.Words{Symbols: m.Alphabet().Len(), MaxLength: 6}.Mixed(rand.New(rand.NewPCG(2, 2)), f.Count)
	if err != nil {
		t.Fatal(err)
	}
	var (
		words    []automata.Word
		examples []string
		file     bytes.Buffer
	)
	for w := range draw {
		words = append(words, slices.Clone(w))
		examples = append(examples, strings.Join(m.Alphabet().Spell(w), "+")+">"+wantedValue(m, f.Values, w))
	}
	if formats.WriteSamples(&file, f, m, slices.Values(words)) != nil {
		return false
	}
	kinds := []automata.Kind{automata.Semiautomaton, m.Kind(), m.Kind(), automata.Multiplicity}
	want := kinds[f.Values].String() + ": " + strings.Join(examples, ";")
	if got, err := readSample(file.String(), formats.SampleOptions{}); got != want || err != nil {
		t.Errorf("%+v:\n%.100s\n got %.200s, %v\nwant %.200s", f, &file, got, err, want)
	}
	return true
}

func wantedValue(m *automata.Machine, values formats.SampleValues, w automata.Word) string {
	v := m.ValueFrom(m.Start(), w)
	switch {
	case values == formats.WordsAlone:
		return ""
	case values == formats.WithStates:
		return m.Name(m.Reach(m.Start(), w))
	case m.Kind() == automata.DFA:
		return fmt.Sprint(v.Accepted())
	case m.Kind() == automata.Mealy:
		return strings.Join(v.Outputs(), "+")
	case values == formats.WithTraces && len(w) > 0:
		return wantedValue(m, values, w[:len(w)-1]) + "+" + v.Output()
	}
	return v.Output()
}

func FuzzSamples(f *testing.F) {
	for _, c := range slices.Concat(sampleFiles, badSampleFiles) {
		f.Add(c.source, uint8(c.options.Kind))
	}
	f.Fuzz(func(t *testing.T, source string, kind uint8) {
		o := kindOf(automata.Kind(kind) % (automata.Semiautomaton + 1))
		got, err := readSample(source, o)
		isPlain := strings.Contains(source, "\n") && strings.ToValidUTF8(source, "") == source
		if err != nil || !isPlain || strings.Contains(source, "nerode-log") {
			return
		}
		if again, err := readSample(source+"\n", o); got != again || err != nil {
			t.Errorf("a last line break changes %q into %q, %v", got, again, err)
		}
	})
}

// BenchmarkSamples reads 100,000 traces of a 50-state Mealy machine, of 1 to 20 symbols.
func BenchmarkSamples(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	m, err := automata.RandomMachine(rng, automata.Mealy, automata.Letters(5), 50, 5)
	if err != nil {
		b.Fatal(err)
	}
	for name, layout := range map[string]formats.SampleLayout{"csv": formats.CSV, "jsonl": formats.JSONLines} {
		words, err := walk.Words{Symbols: 5, MinLength: 1, MaxLength: 20}.Mixed(rng, 100_000)
		if err != nil {
			b.Fatal(err)
		}
		var file bytes.Buffer
		format := formats.SampleFormat{Layout: layout, Values: formats.WithTraces}
		if err := formats.WriteSamples(&file, format, m, words); err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(file.Len()))
			for b.Loop() {
				if err := readThrough(b.Context(), bytes.NewReader(file.Bytes())); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func readThrough(ctx context.Context, in io.Reader) error {
	r, err := formats.NewSampleReader(in, formats.SampleOptions{})
	if err != nil {
		return err
	}
	return r.Each(ctx, func(*formats.Example) error { return nil })
}
