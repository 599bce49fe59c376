use crate::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 60 --seed 1 -o clean.json; mkdir d; head -n 25 clean.json | head -c -1 > d/1.json; tail -n 35 clean.json > d/2.jsonl");
    folder
}

#[test]
fn files_as_people_save_them_give_the_same_boards() {
    let folder = folder();
    let read =
        "fleetgen verify file >/dev/null; fleetgen sample file -n 99 --seed 1 --format ships";
    let expected = folder.run(&format!("cp clean.json file; {read}"));
    folder.run("printf '[![badge](x)](y)\\nAbout\\n' > d/README.md; echo '{\"n\": 60}' > d/about.json; printf '\\0\\5\\26\\7' > d/._1.json");
    for maker in [
        "tar -czf - clean.json",
        "tar --sort=name -czf - d",
        "tar --sort=name --format=pax --transform \"s,^d,$(printf 'long%.0s' {1..50}),\" -cf - d",
        "tar --format=v7 -cf - clean.json | zstd",
        "tar -cf - d/1.json; tar -cf - d/2.jsonl",
        "gzip -k -f clean.json; tar -cf - d/README.md clean.json.gz",
        "head -c 999 clean.json | gzip; tail -c +1000 clean.json | gzip; head -c 3000 /dev/zero",
        "zstd -c clean.json",
        "printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' clean.json",
        "tr '\\n' '\\r' < clean.json",
        "iconv -t UTF-16 clean.json | gzip",
        "printf '\\xfe\\xff'; iconv -t UTF-16BE clean.json",
        "echo; sed 's/$/ \\n\\t/' clean.json",
        "sed 's/, /,/g' clean.json",
        "sed 's/, / ,  /g; s/Carrier/C\\\\u0061rrier/g' clean.json",
    ] {
        assert!(folder.run(&format!("({maker}) > file; {read}")) == expected, "{maker}");
    }
}

#[test]
fn files_that_are_wrong_say_how() {
    let folder = folder();
    for (maker, words) in [
        ("true", "file holds no boards"),
        ("echo hello > README; tar -czf - README", "file holds no boards"),
        ("echo hello", "file, line 1: this is not a board"),
        ("head -c -9 clean.json", "line 60"),
        ("tar -cf whole d/1.json d/2.jsonl; head -c 14336 whole", "ends too soon"),
        ("tar -cf whole clean.json; head -c 1054 whole | gzip", "ends too soon"),
        ("gzip -c clean.json; echo trailing words", "corrupt"),
        ("printf 'PK\\3\\4'", "invalid Zip archive"),
        ("printf 'BZh91'", "in bzip2 format"),
        ("printf '\\200\\4\\225\\0\\0\\0]'", "binary data"),
        ("head -c 17000000 /dev/zero | tr '\\0' x", "longer than the limit"),
        (
            "sed '7s/$/ x/' d/2.jsonl > bad.jsonl; tar -cf - bad.jsonl",
            "member \"bad.jsonl\", line 7",
        ),
    ] {
        folder.run(&format!("({maker}) > file"));
        folder.fails(1, "fleetgen sample file", words);
        folder.fails(1, "fleetgen verify file", words);
    }
    folder.fails(
        1,
        "sed '9s/Carrier/Cruiser/' clean.json | fleetgen verify -",
        "line 9: \"Carrier\" has 4 cells",
    );
}
