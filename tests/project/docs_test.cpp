#include <algorithm>
#include <cctype>

#include <rondo/base/text.hpp>

#include "project/tree.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

std::string trimmed(const std::string& line) { return line.substr(std::min(line.find_first_not_of(' '), line.size())); }

std::vector<std::string> pages() {
    std::vector<std::string> found = test::files_in(SOURCE_DIR, "docs", {".md"});
    found.emplace_back("README.md");
    return found;
}

// Whether a source has all of a block's lines in that order. A block may leave lines out.
bool holds(const std::vector<std::string>& source, const std::vector<std::string>& block) {
    auto next = source.begin();
    return std::ranges::all_of(block, [&](const std::string& line) {
        next = std::find(next, source.end(), line);
        if (next == source.end()) return false;
        ++next;
        return true;
    });
}

TEST(Docs, EachCodeBlockIsCutFromAFileThatIsCompiled) {
    std::vector<std::vector<std::string>> sources;
    for (const char* folder : {"examples", "games", "tests"}) {
        for (const std::string& file : test::files_in(SOURCE_DIR, folder, {".cpp", ".hpp"})) {
            for (auto& lines = sources.emplace_back();
                 const auto& line : test::lines_of(test::content_of(SOURCE_DIR "/" + file))) {
                lines.push_back(trimmed(line));
            }
        }
    }

    int blocks = 0;
    for (const std::string& page : pages()) {
        std::optional<std::vector<std::string>> block;
        for (const std::string& raw : test::lines_of(test::content_of(SOURCE_DIR "/" + page))) {
            const std::string line = trimmed(raw);
            if (line == "```cpp") {
                block.emplace();
            } else if (block && line == "```") {
                ++blocks;
                EXPECT_TRUE(std::ranges::any_of(sources, [&](const auto& source) { return holds(source, *block); }))
                    << page << ": no source has the block " << testing::PrintToString(*block);
                block.reset();
            } else if (block && !line.empty() && line != "// ...") {
                block->push_back(line);
            }
        }
    }
    EXPECT_GT(blocks, 0);
}

// What follows the # in a link to each of a page's headings.
std::vector<std::string> anchors_in(const std::string& page) {
    std::vector<std::string> anchors;
    for (const std::string& line : test::lines_of(test::content_of(page))) {
        if (!line.starts_with('#')) continue;
        std::string anchor = rondo::lower_case(line.substr(line.find(' ') + 1));
        std::ranges::replace(anchor, ' ', '-');
        std::erase_if(anchor, [](unsigned char c) { return std::ispunct(c) != 0 && c != '-' && c != '_'; });
        anchors.push_back(anchor);
    }
    return anchors;
}

TEST(Docs, EachLinkLeadsToAFileOrHeadingAndTheReadmeListsEachPage) {
    const std::string readme = test::content_of(SOURCE_DIR "/README.md");
    for (const std::string& page : pages()) {
        EXPECT_TRUE(page == "README.md" || readme.contains("](" + page + ")")) << "README.md does not list " << page;
        const std::filesystem::path path = SOURCE_DIR "/" + page;
        bool in_code = false;
        for (const std::string& line : test::lines_of(test::content_of(path))) {
            if (trimmed(line).starts_with("```")) in_code = !in_code;
            for (std::size_t at = line.find("]("); !in_code && at != std::string::npos; at = line.find("](", at + 1)) {
                const std::string target = line.substr(at + 2, line.find_first_of("#)", at) - at - 2);
                if (std::ranges::count(line.substr(0, at), '`') % 2 == 1 || target.starts_with("https:")) continue;
                EXPECT_TRUE(test::exists(path.parent_path() / target)) << page << " links to " << target;
                const std::size_t after = at + 2 + target.size();
                if (line[after] != '#') continue;
                EXPECT_THAT(anchors_in(target.empty() ? path : path.parent_path() / target),
                            testing::Contains(line.substr(after + 1, line.find(')', after) - after - 1)))
                    << page << " links to " << target;
            }
        }
    }
}

}  // namespace
