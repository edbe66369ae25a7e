use std::io::{self, Cursor, Read, Write};

use encoding_rs::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let clean = "Réti’s\ngame\n";
    let forms = [
        clean.into(),
        "Réti’s\r\ngame\r\n".into(),
        "Réti’s\rgame\r".into(),
        "\u{feff}Réti’s\n\u{feff}game\n".into(),
        "Réti’s\0\ngame\0\n\x1a".into(),
        b"R\xe9ti\x92s\ngame\n".into(),
        b"\xef\xbb\xbfR\xe9ti\x92s\r\ngame\n".into(),
        utf16("\u{feff}Réti’s\r\ngame\r\n", u16::to_le_bytes),
        utf16("\u{feff}Réti’s\ngame\n", u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(TextFile::decode(bytes.clone()).text(), clean, "{bytes:x?}");
    }
}

#[test]
fn each_game_of_a_file_has_its_own_encoding() {
    let cases = [
        (WINDOWS_1251, "Карпов, Анатолий", "Белые не видят угрозы"),
        (WINDOWS_1252, "Lefèvre, Zoé", "déjà\u{a0}! très „mauß“"),
        (WINDOWS_1252, "Müller", "Nf3± or ½-½ “best”"),
        (UTF_8, "Réti", "♘ Карпов"),
        (WINDOWS_1250, "Šťastný, Tomáš", "Špatný tah, černý přehlédl hrozbu"),
        // Some second bytes of these letters are those of a backslash and of braces.
        (SHIFT_JIS, "将棋ソフト", "ボクのミスはマズイですね"),
        (KOI8_U, "Таль, Михаил", "Грубая ошибка, теперь мат"),
        (GBK, "丁立人", "白方没有看到这个威胁"),
        (WINDOWS_1253, "Παπαδόπουλος", "Τα λευκά δεν βλέπουν την απειλή"),
    ];
    let games = cases.map(|(encoding, name, comment)| {
        let text = format!("[Event \"?\"]\n[White \"{name}\"]\n\n1. e4 {{{comment}}} *\n\n");
        (encoding.encode(&text).0.into_owned(), text)
    });
    let file: Vec<u8> = games.iter().flat_map(|(bytes, _)| bytes.clone()).collect();
    let mut stream = TextStream::new(&file[..], Path::new("a"));
    stream.read_more().unwrap();
    for (bytes, text) in games {
        assert!(stream.ahead().starts_with(&text), "{}", stream.ahead());
        assert_eq!(stream.form(text.len()).encode(&text), bytes);
        let start = stream.position();
        stream.advance(text.len());
        assert_eq!(stream.position() - start, bytes.len() as u64);
    }
}

#[test]
fn the_lines_of_a_game_that_are_utf8_stay_so_beside_others() {
    let cases = [
        (["[White \"Hübner\"]\n{tr".as_bytes(), b"\xe8s}"], "[White \"Hübner\"]\n{très}"),
        (
            ["[White \"Карпов\"]\n[Event \"Тур".as_bytes(), b"\xd0\"]"],
            "[White \"Карпов\"]\n[Event \"Тур",
        ),
    ];
    for (bytes, start) in cases {
        let file = TextFile::decode(bytes.concat());
        assert!(file.text().starts_with(start), "{}", file.text());
    }
}

#[test]
fn a_zip_may_mix_utf16_with_utf8() {
    let mut archive = zip::ZipWriter::new_stream(Vec::new());
    for (name, bytes) in [("a", utf16("\u{feff}{é} *", u16::to_le_bytes)), ("b", "{ü} *".into())]
    {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    assert_eq!(unpacked(archive.finish().unwrap().into_inner()).unwrap(), "{é} *\n\n{ü} *");
}

#[test]
fn a_replacement_keeps_all_other_bytes_and_follows_their_form() {
    let little = |text| utf16(text, u16::to_le_bytes);
    let cases: [(Vec<u8>, &str, Vec<u8>); 5] = [
        ("é\n<ü>\nz".into(), "ü ♘\n", "é\nü ♘\n\nz".into()),
        ("\u{feff}é\0\r\n<>\r\nz".into(), "ü\n", "\u{feff}é\0\r\nü\r\n\r\nz".into()),
        (b"caf\xe9\r\n<M\xfcller>".into(), "Müller\n", b"caf\xe9\r\nM\xfcller\r\n".into()),
        (b"<M\xfcller>".into(), "Müller ♘", "Müller ♘".into()),
        (little("\u{feff}😀\r\n<>\r\n"), "ü ♘\n", little("\u{feff}😀\r\nü ♘\r\n\r\n")),
    ];
    for (before, text, after) in cases {
        let mut stream = TextStream::new(&before[..], Path::new("a"));
        stream.read_more().unwrap();
        stream.advance(stream.ahead().find('<').unwrap());
        let (start, length) = (stream.position() as usize, stream.ahead().find('>').unwrap() + 1);
        let new = stream.form(length).encode(text);
        stream.advance(length);
        let end = stream.position() as usize;
        assert_eq!([&before[..start], &new, &before[end..]].concat(), after);
    }
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &[u8]) -> Vec<u8> {
    compress_to_vec(text, CompressionLevel::Fastest)
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new_stream(Vec::new());
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn unpacked(bytes: Vec<u8>) -> Result<String, FileError> {
    let source = Source::of(Box::new(Cursor::new(bytes))).unwrap();
    let mut stream = TextStream::new(source, Path::new("a"));
    while stream.read_more()? {}
    Ok(stream.ahead().into())
}

#[test]
fn compressed_files_are_read_to_their_end_or_said_to_be_damaged() {
    let (first, second) = ("1. e4 *", "\n\n1. d4 *");
    let in_two_parts = |pack: fn(&[u8]) -> Vec<u8>, header: &[u8]| {
        [header, &pack(first.as_bytes()), header, &pack(second.as_bytes())].concat()
    };
    let files = [
        in_two_parts(gzip, b""),
        in_two_parts(bzip2, b""),
        in_two_parts(zstd, b""),
        in_two_parts(zstd, b"\x50\x2a\x4d\x18\x04\0\0\0size"),
        zip(&[
            ("a.PGN", first),
            ("README", "?"),
            ("__MACOSX/._a.pgn", "?"),
            ("b/c.pgn", "1. d4 *"),
        ]),
        zip(&[("games.txt", &format!("{first}{second}"))]),
    ];
    for file in files {
        assert!(is_compressed(&file));
        assert_eq!(unpacked(file.clone()).unwrap(), format!("{first}{second}"));
        let message = unpacked(file[..file.len() - 9].into()).unwrap_err().to_string();
        assert!(message.starts_with("can't read a: unpacking it fails"), "{message}");
    }
    assert!(matches!(unpacked(gzip(&gzip(b"*"))), Err(FileError::Compressed(_))));
    let mut altered = zstd(first.as_bytes());
    *altered.last_mut().unwrap() ^= 1;
    assert!(unpacked(altered).unwrap_err().to_string().ends_with("its checksum is wrong"));
}

#[test]
fn what_a_file_unpacks_to_has_the_same_limit() {
    let error = unpacked(gzip(&[0; 1 << 20]).repeat(65)).unwrap_err();
    assert!(matches!(error, FileError::TooLarge { line: 1, .. }), "{error}");
}

#[test]
fn what_is_no_text_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("archive"), (0..=255).collect::<Vec<u8>>()).unwrap();
    for (name, cause) in [("archive", "not a text file"), ("absent", "can't read")] {
        let message = TextFile::read(&path(name)).err().unwrap().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn endless_input_is_refused() {
    let mut stream = TextStream::new(b"a".chain(io::repeat(b' ')), Path::new("endless"));
    let error = std::iter::repeat_with(|| stream.read_more()).find_map(Result::err).unwrap();
    assert_eq!(error.to_string(), "endless: more than 64 MiB from line 1 on can't be read at once");
}
