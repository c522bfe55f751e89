package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/nerode/nerode/formats"
)

const sampleLayoutNames = "csv, tsv, jsonl, abbadingo, stamina, pautomac or words"

// sampleFormats has each name of --to and each extension, with the values that it has by default.
var sampleFormats = map[string]formats.SampleFormat{
	"csv":       {Layout: formats.CSV},
	"txt":       {Layout: formats.CSV},
	"tsv":       {Layout: formats.TSV},
	"jsonl":     {Layout: formats.JSONLines},
	"ndjson":    {Layout: formats.JSONLines},
	"abbadingo": {Layout: formats.Abbadingo, Values: formats.WithLabels},
	"dat":       {Layout: formats.Abbadingo, Values: formats.WithLabels},
	"stamina":   {Layout: formats.StaMinA, Values: formats.WithLabels},
	"pautomac":  {Layout: formats.PAutomaC, Values: formats.WordsAlone},
	"words":     {Layout: formats.WordList, Values: formats.WordsAlone},
}

var sampleValues = map[string]formats.SampleValues{
	"states": formats.WithStates,
	"labels": formats.WithLabels,
	"traces": formats.WithTraces,
	"none":   formats.WordsAlone,
}

func (s *sampling) format() (formats.SampleFormat, error) {
	name := strings.ToLower(cmp.Or(s.to, strings.TrimPrefix(filepath.Ext(s.path), "."), "csv"))
	format, known := sampleFormats[name]
	if !known {
		return format, fmt.Errorf("unknown format %q: choose %s with --to", name, sampleLayoutNames)
	}
	if s.values == "" {
		return format, nil
	}
	format.Values, known = sampleValues[strings.ToLower(s.values)]
	if !known {
		return format, fmt.Errorf("unknown --values %q: choose states, labels, traces or none", s.values)
	}
	return format, nil
}
