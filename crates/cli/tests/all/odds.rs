use crate::{Folder, Shown};

const GAME: &str = "--size 5 --fleet 3,2,2 --shots log";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.run("printf '%s\\r\\n' '4,1 hit' '3,4 miss' 'd2 SUNK 2' '4,3 miss' '2,1 hit' '4,4 miss' '4,2 miss' '0,0 miss' '1,3 hit' | iconv -t UTF-16 > log");
    folder
}

#[test]
fn shots_restrict_count_generate_and_heatmap() {
    let folder = folder();
    assert_eq!(folder.run(&format!("fleetgen count {GAME}")), "22\n");
    assert_eq!(
        folder.run(&format!("fleetgen generate -n 2000 {GAME} | sort -u | wc -l")).trim(),
        "22"
    );
    folder.run(&format!(
        "fleetgen generate -n all --unique {GAME} -o all.tar.gz; fleetgen verify all.tar.gz"
    ));
    let map = folder.json(&format!("fleetgen heatmap {GAME} --json"));
    let stats = folder.json("fleetgen stats all.tar.gz --json");
    assert!(map["exact"] == true && map["boards"] == 22 && map["probability"][1][4] == 1.0);
    assert!(map["probability"] == stats["occupancy"] && stats["uniform_p_value"] == 1.0);
    let table = folder.run(&format!("fleetgen heatmap {GAME}"));
    assert!(
        table.contains(&format!("Best shot: {}", map["best_shot"].as_str().unwrap()))
            && !table.contains('\u{1b}')
    );
    folder.fails(1, "printf 'A1 hit\\nB1 miss\\nA2 miss' | fleetgen count --shots -", "line 3");
}

#[test]
fn count_is_bare_or_refused_with_an_estimate() {
    let folder = Folder::new();
    assert_eq!(folder.run("fleetgen count"), "30093975536\n");
    assert_eq!(folder.run("fleetgen count --rules german --size 8"), "0\n");
    let Shown { out: count, err: refusal } =
        folder.exits(2, "fleetgen count --size 40 --spacing apart");
    assert!(
        count.is_empty() && refusal.contains("an estimate; 95% confidence interval"),
        "{refusal}"
    );
}

#[test]
fn pictures_are_xml_whatever_the_names() {
    let folder = Folder::new();
    let rules = "--size 4x3 --fleet '<script>&:3,2'";
    folder.run(&format!("fleetgen heatmap {rules} -o a.svg; fleetgen generate -n 99 {rules} -o b.tgz; fleetgen stats b.tgz -o b.svg"));
    for file in ["a.svg", "b.svg"] {
        let title = folder.run(&format!("python3 -c 'import xml.etree.ElementTree as x; print(x.parse(\"{file}\").getroot()[0].text)'"));
        assert!(title.contains("<script>&:3"), "{title}");
    }
}

#[test]
fn the_usual_script_fails_the_bias_test() {
    let folder = Folder::new();
    let script = "import json, random, placement\nrandom.seed(1)\nfor _ in range(200000): print(json.dumps(placement.random_board()))";
    let stats = folder.json(&format!(
        "PYTHONPATH=$REPO/benches/baselines python3 -B -c '{script}' | fleetgen stats - --json"
    ));
    assert!(stats["boards"] == 200_000 && stats["uniform_p_value"].as_f64().unwrap() < 1e-6);
}

#[test]
fn a_log_that_needs_silent_sinkings_says_so_and_its_manifest_records_them() {
    let folder = Folder::new();
    folder.run("printf 'D4 hit\\nD3 hit\\nD2 miss\\nC4 miss\\nC3 miss' > log");
    folder.run("printf '....\\n...o\\n..ox\\n..ox' > grid");
    let rules = "--size 4 --fleet 3,2";
    for game in ["--shots log", "--grid grid"] {
        folder.fails(1, &format!("fleetgen count {rules} {game}"), "give --announce hits");
        // The ship of 3 has two places in the top row, one in the next, and two in each of A and B.
        assert_eq!(folder.run(&format!("fleetgen count {rules} {game} --announce hits")), "7\n");

        let generate = format!("fleetgen generate -n 50 {rules} {game} --announce hits");
        folder.run(&format!("{generate} --force -o b.tar.gz; mv b.tar.gz first.tar.gz"));
        let info = folder.json("fleetgen info --json first.tar.gz");
        assert_eq!((&info["manifest_version"], &info["announce"]), (&2.into(), &"hits".into()));
        let command = info["command"].as_str().unwrap().replace("first", "again");
        folder.run(&format!(
            "{command} --force; cmp first.tar.gz again.tar.gz; fleetgen verify again.tar.gz"
        ));
    }
}

#[test]
fn the_odds_of_the_ships_add_up() {
    let odds = Folder::new().json("fleetgen heatmap --size 6 --fleet 3,2,2 --ships --json");
    let ships = odds["ships"].as_array().unwrap();
    assert_eq!(ships[2]["name"], "Destroyer 2");
    let sum: f64 = ships.iter().map(|ship| ship["probability"][1][4].as_f64().unwrap()).sum();
    assert!((sum - odds["probability"][1][4].as_f64().unwrap()).abs() < 1e-12);
}
