/** What sound_test.js leaves in a page: it hears the right side. */
declare var ear: AnalyserNode;
