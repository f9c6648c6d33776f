// Plays a baked character from C++: Pip walks for two seconds, and then jumps.
//
//     build/examples/play build/examples/pip.pliant
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <string>

#include <pliant/actor.hpp>

int main(int argc, char** argv) {
  using pliant::Kind;

  std::ostringstream file;
  file << std::ifstream(argc == 2 ? argv[1] : "", std::ios::binary).rdbuf();
  if (!file) {
    std::cerr << "the file can't be read; give the path of pip.pliant\n";
    return 1;
  }
  std::string error;
  const auto rig = pliant::Rig::load(std::as_bytes(std::span(file.view())), &error);
  if (!rig) {
    std::cerr << error << '\n';
    return 1;
  }

  pliant::Actor pip(*rig);
  pip.set_outfit(rig->find(Kind::outfit, "cap"), true);
  pip.set_parameter(rig->find(Kind::parameter, "speed"), 200);

  for (int frame = 0; frame < 200; ++frame) {
    if (frame == 120) {
      pip.set_parameter(rig->find(Kind::parameter, "speed"), 0);
      pip.set_parameter(rig->find(Kind::parameter, "jump"), 1);
    }
    pip.update(1.0F / 60);
    for (const pliant::Event& event : pip.events()) {
      if (event.kind == pliant::EventKind::cue) {
        std::cout << "frame " << frame << ": " << event.name << '\n';
      }
    }
  }

  // A game draws this after each update; game/renderer.cpp shows how.
  const pliant::DrawList list = pip.draw_list();
  std::cout << list.indices.size() / 3 << " triangles, " << list.commands.size() << " draw calls\n";
}
